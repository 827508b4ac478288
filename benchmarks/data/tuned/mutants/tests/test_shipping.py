import pytest
from shipping import postage


@pytest.mark.parametrize(
    ("parcel", "cents"),
    [
        ((100, [10, 10, 10], 1, False), 395),
        ((900, [10, 10, 10], 1, False), 475),
        ((5000, [10, 10, 10], 1, False), 905),
        ((100, [130, 2, 2], 1, False), 1895),
        ((100, [10, 10, 10], 3, False), 515),
        ((100, [10, 10, 10], 1, True), 795),
    ],
)
def test_a_price(parcel, cents):
    assert postage(*parcel) == cents


def test_a_parcel_has_a_weight():
    with pytest.raises(ValueError):
        postage(0, [1, 1, 1], 1, False)
