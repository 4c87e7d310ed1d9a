"""Getting one file from a server that may limit its rate, fail for a moment or hang up."""

import logging
import time
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from http.client import HTTPException
from urllib import request
from urllib.error import HTTPError, URLError

from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt
from tenacity.wait import wait_exponential_jitter

logger = logging.getLogger(__name__)
_TIMEOUT_SECONDS = 30  # so that a silent server gives an error, not a hang
_ATTEMPTS = 7  # the pauses double from a second, and so outlast a limit by the minute
_LONGEST_PAUSE_SECONDS = 300  # a server that asks for more is left for a later run
_PASSING_STATUSES = {
    HTTPStatus.REQUEST_TIMEOUT,
    HTTPStatus.TOO_MANY_REQUESTS,
    HTTPStatus.INTERNAL_SERVER_ERROR,
    HTTPStatus.BAD_GATEWAY,
    HTTPStatus.SERVICE_UNAVAILABLE,
    HTTPStatus.GATEWAY_TIMEOUT,
}
_backoff = wait_exponential_jitter()


def download(url: str, size: int) -> bytes:
    """At most one byte more than `size`. Raises the last attempt's OSError or HTTPException."""
    retrying = Retrying(
        retry=retry_if_exception(_is_worth_waiting),
        stop=stop_after_attempt(_ATTEMPTS),
        wait=lambda state: max(_backoff(state), requested_pause(_error(state))),
        before_sleep=lambda state: logger.info(
            "%s; trying again in %.0f s", _error(state), state.upcoming_sleep
        ),
        reraise=True,
    )
    return retrying(_attempt, url, size)


def _attempt(url: str, size: int) -> bytes:
    with request.urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
        content = response.read(size + 1)
    if len(content) < size:
        raise ConnectionError(f"cut off after {len(content)} of {size} bytes")
    return content


def _error(state: RetryCallState) -> BaseException | None:
    return state.outcome.exception() if state.outcome else None


def may_pass(error: object) -> bool:
    """Not so a missing file, or a machine without a network."""
    if isinstance(error, HTTPError):
        return error.code in _PASSING_STATUSES
    if isinstance(error, URLError):
        return may_pass(error.reason)
    return isinstance(error, ConnectionError | TimeoutError | HTTPException)


def _is_worth_waiting(error: BaseException) -> bool:
    return may_pass(error) and requested_pause(error) <= _LONGEST_PAUSE_SECONDS


def requested_pause(error: BaseException | None) -> float:
    """`Retry-After` holds seconds or a date (RFC 9110, 10.2.3)."""
    value = error.headers.get("Retry-After", "").strip() if isinstance(error, HTTPError) else ""
    if value.isdecimal():
        return float(value)
    date = parsedate_tz(value)
    return max(mktime_tz(date) - time.time(), 0) if date else 0
