_RATES = {"DE": 19, "KR": 10}


def rate(country):
    return _RATES.get(country, 0)
