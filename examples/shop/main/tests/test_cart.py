from shop.cart import Cart, total
from shop.tax import rate


def test_add():
    cart = Cart()
    cart.add("tea", 4)
    assert cart.items == [("tea", 4)]


def test_total():
    assert total([10, 20]) == 30
    assert total([10, 20], coupon="A") == 25


def test_rate():
    assert rate("KR") == 10
