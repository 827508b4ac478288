class Cart:
    def __init__(self):
        self.items = []

    def add(self, name, price):
        self.items.append((name, price))


def total(prices, coupon=None):
    amount = sum(prices)
    if coupon:
        amount -= min(amount, 5)
    return amount
