"""Discord's requests, replies and errors as they travel over HTTP."""

import json
import re
import socket
import struct
from typing import NamedTuple

from aiohttp import web

_ERRORS = {
    0: (401, "401: Unauthorized"),
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10011: (404, "Unknown Role"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    40060: (400, "Interaction has already been acknowledged."),
    40094: (400, "This interaction has hit the maximum number of follow up messages"),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50109: (400, "The request body contains invalid JSON."),
    50240: (400, "You cannot remove this app's Entry Point command in a bulk update operation."),
    160005: (403, "Thread is locked"),
}
_FILE_PART = re.compile(rb'name="files\[(\d+)\]"; filename="([^"]*)"')


class Refusal(Exception):
    """One of Discord's errors, by its code."""

    def __init__(self, code, errors=None):
        self.status, message = _ERRORS[code]
        self.body = {"code": code, "message": message}
        if errors:
            self.body["errors"] = errors


class Upload(NamedTuple):
    filename: str
    content: bytes


def reply(body, status=200):
    """A JSON response, or an empty one for None."""
    if body is None:
        return web.Response(status=204)
    # discord.py wants this exact content type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "stand-in"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class Content(NamedTuple):
    """What a request carries."""

    body: dict | list | None
    uploads: dict[str, Upload]  # By their number.
    heads: list[bytes]  # The headers of each part of a form.
    is_malformed: bool = False


async def read(request):
    raw = await request.read()
    if request.content_type == "application/json":
        try:
            return Content(json.loads(raw), {}, [])
        except ValueError:  # No body at all is invalid JSON too.
            return Content(None, {}, [], is_malformed=True)
    if request.content_type != "multipart/form-data":
        return Content(None, {}, [], is_malformed=bool(raw))
    # aiohttp's own multipart reader is too slow for the benchmarks' crowds.
    boundary = raw[: raw.index(b"\r\n")]
    body, uploads, heads = {}, {}, []
    for part in raw[len(boundary) :].split(b"\r\n" + boundary)[:-1]:
        head, _, content = part.partition(b"\r\n\r\n")
        heads.append(head.strip())
        if file := _FILE_PART.search(head):
            uploads[file[1].decode()] = Upload(file[2].decode(), content)
        elif b'name="payload_json"' in head:
            body = json.loads(content)
    return Content(body, uploads, heads)


def reset(request):
    """Drop the connection with a TCP reset."""
    if request.transport and not request.transport.is_closing():
        no_linger = struct.pack("ii", 1, 0)
        connection = request.transport.get_extra_info("socket")
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)
        request.transport.abort()
