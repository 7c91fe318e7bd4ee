"""Why Discord could not be reached, in words that name the fix."""

import ssl

import aiohttp
import discord

from bot.chat.failures import TROUBLE, describe
from bot.config import TOKEN_FIX

EXPECTED = (discord.DiscordException, *TROUBLE)
REFUSED_TOKEN = f"Discord refused DISCORD_TOKEN. {TOKEN_FIX}"
_BAD_TOKEN, _NEEDS_SHARDS = 4004, 4011


def is_refused_token(error: Exception) -> bool:
    """Whether the token is wrong, so that trying again cannot help."""
    if isinstance(error, discord.ConnectionClosed):
        return error.code == _BAD_TOKEN
    return isinstance(error, discord.LoginFailure)


def explain(error: Exception) -> str:
    """One line with no secret in it, and no full stop at its end."""
    return known_cause(error) or f"Cannot connect to Discord ({describe(error)})"


def known_cause(error: BaseException) -> str | None:
    """The explanation of this error or of one that led to it, if there is a particular one."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            "Discord's certificate is not trusted here. Check the clock, and install the system's "
            "ca-certificates (on macOS, run Python's Install Certificates.command). Behind a proxy "
            "that inspects traffic, set SSL_CERT_FILE in the environment to its certificate"
        )
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"The proxy refused the connection (HTTP {error.status}). Check HTTPS_PROXY"
    if isinstance(error, aiohttp.ClientProxyConnectionError):
        return "Cannot connect to the proxy. Check HTTPS_PROXY"
    if isinstance(error, discord.ConnectionClosed) and error.code == _NEEDS_SHARDS:
        return "Discord wants more shards. Set SHARD_COUNT to one per 2,000 servers"
    if isinstance(error, discord.HTTPException) and error.status == 429:
        return "Discord is limiting this address (HTTP 429), which shared hosts can cause"
    if error.__context__:
        return known_cause(error.__context__)
    return None
