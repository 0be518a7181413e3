"""Follows a list call from page to page."""

import copy
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Protocol, TypeVar


class PagedRequest(Protocol):
    page_token: str


class PagedResponse(Protocol):
    next_page_token: str


Request = TypeVar("Request", bound=PagedRequest)
Response = TypeVar("Response", bound=PagedResponse)


async def pages(
    method: Callable[[Request], Awaitable[Response]], request: Request
) -> AsyncIterator[Response]:
    """Yield every page of a list, such as `pages(client.cases.ListCases, ListCasesRequest())`."""
    request = copy.deepcopy(request)
    while True:
        page = await method(request)
        yield page
        if not page.next_page_token:
            return
        request.page_token = page.next_page_token
