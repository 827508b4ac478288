def rate(country):
    if country == "DE":
        return 19
    if country == "KR":
        return 10
    return 0
