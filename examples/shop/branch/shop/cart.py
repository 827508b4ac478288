class Cart:
    def __init__(self):
        self.items = []

    def add(self, name, price):
        if (name, price) not in self.items:
            self.items.append((name, price))


def total(prices, coupon=None):
    amount = sum(prices)
    if coupon:
        amount -= min(max(prices), 5)
    return amount
