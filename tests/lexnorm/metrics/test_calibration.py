import pytest

from lexnorm.metrics.calibration import (
    calibration_bins,
    expected_calibration_error,
    operating_points,
)

OUTCOMES = [(1.0, True), (0.9, False), (0.25, True), (0.25, False), (0.25, False), (0.25, False)]


def test_bins():
    assert calibration_bins(OUTCOMES) == [(0.2, 0.3, 4, 25, 25), (0.9, 1.0, 2, 95, 50)]


def test_expected_error():
    assert expected_calibration_error(OUTCOMES) == pytest.approx(45 * 2 / 6)


def test_operating_points():
    assert operating_points(OUTCOMES, 8, [0.9, 2]) == [(0.9, 2, 50, 12.5, 20), (2, 0, None, 0, 0)]


def test_percentages_are_refused_as_confidence():
    with pytest.raises(ValueError, match="from 0 to 1"):
        calibration_bins([(80, True)])
