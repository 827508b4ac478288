"""What a parcel costs to send, in cents."""


def postage(grams: int, sides: list[int], zone: int, express: bool) -> int:
    if grams <= 0 or len(sides) != 3 or min(sides) <= 0:
        raise ValueError("no parcel")
    volume = 1
    for side in sides:
        volume *= side
    charged = max(grams, volume // 5)
    if charged <= 500:
        price = 395
    elif charged <= 2000:
        price = 395 + (charged - 500 + 249) // 250 * 40
    else:
        price = 635 + (charged - 2000 + 999) // 1000 * 90
    longest = max(sides)
    if longest > 120 or longest + 2 * (sum(sides) - longest) > 300:
        price += 1500
    if zone > 1:
        price += price * min(zone - 1, 4) * 15 // 100
    if express and zone < 5:
        price = price * 3 // 2 + 200
    return (price + 4) // 5 * 5
