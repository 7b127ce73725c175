"""Frameworks and test clients pass a request to a WSGI or ASGI application, which its signature gives away."""

from __future__ import annotations

from types import CodeType, FrameType


def takes_requests(code: CodeType) -> bool:
    return code.co_name == "__call__" and code.co_argcount > 1 and code.co_varnames[1] in ("environ", "scope")


def request_in(frame: FrameType) -> str | None:
    """Such as `GET /orders/7`. The query is left out."""
    values = frame.f_locals.get(frame.f_code.co_varnames[1])
    if not isinstance(values, dict):
        return None
    if "REQUEST_METHOD" in values:
        return f"{values['REQUEST_METHOD']} {values.get('SCRIPT_NAME', '')}{values.get('PATH_INFO', '')}"
    return f"{values.get('method')} {values.get('path')}" if values.get("type") == "http" else None
