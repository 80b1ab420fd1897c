"""Accepts hpurl's signed links. Copy this file; it needs Python 3.9 and the package `cryptography`.

    resets = Issuer("https://app.example/account", [public_key], ledger, purpose="reset", required=["user"])
    try:
        user = resets.redeem(link).params["user"]
    except Refused as refusal:
        print(refusal.code)

The rules are in docs/profile.md of the hpurl package. MIT licence.
"""

from __future__ import annotations

import base64
import hmac
import re
import time
from dataclasses import dataclass, replace
from typing import Callable, Iterator, NamedTuple, Protocol, Sequence
from urllib.parse import unquote_plus

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

SORTED, SCHEME, HOSTNAME, PORT, PATH, SEARCH, PREFIX = (1 << bit for bit in range(7))
_ORIGIN = SCHEME | HOSTNAME | PORT
_FULL_SCOPE = 127
_MAX_LENGTH = 2**21
_ID_LENGTH = 42
_ISSUER_CLOCK_SLACK = 60
_HOLD_SECONDS = 3600

_SPELLINGS = {
    "$": r"[A-Za-z0-9_-]{85}[AQgw]",
    "@": r"[A-Za-z0-9_-]{42}[AEIMQUYcgkosw048]",
    "!": r"[1-9]?[0-9]|1[01][0-9]|12[0-7]",
    "_exp": r"[0-9]{1,12}",
}
_USES = r"[1-9][0-9]{0,2}|1000"
_CLAIMS = ("_for", "_uses", "_state")
_ADDRESS = r"(?s)([A-Za-z][A-Za-z0-9+.-]*)://(\[[0-9A-Fa-f:.]+\]|[^/:@\\\[\]]+)(?::([0-9]{0,5}))?(/.*)?"
_DEFAULT_PORTS = {"http": "80", "ws": "80", "https": "443", "wss": "443", "ftp": "21"}
_SPACES = "".join(map(chr, range(0x21)))

_PRIME = 2**255 - 19
_SMALL_ORDER = {
    0,
    1,
    _PRIME - 1,
    0x7A03AC9277FDC74EC6CC392CFA53202A0F67100D760B3CBA4FD84D3D706A17C7,
    0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826,
}


class Refused(Exception):
    """The link is not accepted. `code` is the verdict, such as "EXPIRED"."""

    def __init__(self, code: str, reason: str):
        super().__init__(f"{code}: {reason}")
        self.code = code


class Ledger(Protocol):
    """The set of ids that the issuer's servers share. Either method may raise."""

    def claim(self, id: str, until: float) -> bool:
        """Adds the id atomically, holds it until that Unix time, and tells whether it was new."""

    def has(self, id: str) -> bool: ...


@dataclass(frozen=True)
class Verified:
    params: dict[str, str]
    """The first value of each key, without `$`, `@`, `!` and `_exp`."""
    id: str
    expires_at: int | None


class _Pair(NamedTuple):
    key: str
    value: str
    spelled: str


@dataclass(frozen=True)
class _Link:
    scheme: str
    hostname: str
    port: str
    path: str
    search: list[_Pair]
    prefix: str
    pairs: list[_Pair]

    def values(self, key: str) -> list[str]:
        return [pair.value for pair in self.pairs if pair.key == key]

    def first(self, key: str) -> str | None:
        return next(iter(self.values(key)), None)

    def params(self) -> dict[str, str]:
        return {pair.key: pair.value for pair in reversed(self.pairs) if pair.key not in _SPELLINGS}

    def origin(self) -> tuple[str, str, str]:
        return self.scheme, self.hostname, self.port

    def place(self) -> tuple:
        return self.origin(), _escape_path(self.path), _spell(self.search, True), self.prefix


class _Signed(NamedTuple):
    covered: _Link
    scope: int
    verified: Verified


def _pairs_of(query: str) -> list[_Pair]:
    cut = ((piece, *piece.partition("=")) for piece in query.split("&") if piece)
    return [_Pair(unquote_plus(key), unquote_plus(value), piece) for piece, key, _, value in cut]


def _spell(pairs: list[_Pair], is_sorted: bool) -> str:
    if is_sorted:
        pairs = sorted(pairs, key=lambda pair: pair.key.encode("utf-16-be", "replace"))
    return "&".join(pair.spelled for pair in pairs)


def _escape_path(path: str) -> str:
    return path.replace("^", "%5E").replace("|", "%7C")


def _parse(text: str) -> _Link:
    if len(text) > _MAX_LENGTH:
        raise Refused("TOO_LARGE", "The link is over 2 MiB")
    base, _, fragment = text.strip(_SPACES).partition("#")
    address, _, search = base.partition("?")
    prefix, _, parameters = fragment.partition("?")
    match = re.fullmatch(_ADDRESS, address)
    if not match or match[1].lower() == "file" or ":~:" in fragment:
        raise Refused("UNSUPPORTED_LINK", "The link has no host, or has a user name or a :~: directive")
    scheme, hostname, port, path = match.groups("")
    scheme = scheme.lower()
    # Under an app's own scheme, the host keeps its case and the path may be empty.
    if scheme in _DEFAULT_PORTS:
        hostname, path = hostname.lower(), path or "/"
    port = "" if port == _DEFAULT_PORTS.get(scheme) else port
    return _Link(scheme, hostname, port, path, _pairs_of(search), prefix, _pairs_of(parameters))


def _from_base64url(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")


def _import_keys(public_keys: Sequence[str]) -> dict[str, Ed25519PublicKey]:
    if not public_keys or not all(re.fullmatch(_SPELLINGS["@"], key) for key in public_keys):
        raise Refused("INVALID_KEY", "Expected a list of public keys, each 43 characters of base64url")
    for key in public_keys:
        y = int.from_bytes(_from_base64url(key), "little") % 2**255
        if y >= _PRIME or y in _SMALL_ORDER:
            raise Refused("INVALID_KEY", "Anyone can sign under a key of small order")
    return {key: Ed25519PublicKey.from_public_bytes(_from_base64url(key)) for key in public_keys}


def _reserved(link: _Link, key: str) -> str | None:
    found = [pair.spelled.partition("=")[2] for pair in link.pairs if pair.key == key]
    if len(found) > 1 or (found and not re.fullmatch(_SPELLINGS[key], found[0])):
        raise Refused("MALFORMED", f'"{key}" is repeated or misspelled')
    return found[0] if found else None


def _covered(link: _Link, scope: int) -> _Link:
    bits = {"scheme": SCHEME, "hostname": HOSTNAME, "port": PORT, "path": PATH, "prefix": PREFIX}
    emptied = {part: "" for part, bit in bits.items() if not scope & bit}
    pairs = [pair for pair in link.pairs if pair.key != "$"]
    return replace(link, **emptied, search=link.search if scope & SEARCH else [], pairs=pairs)


def _signs(key: Ed25519PublicKey, signature: str, text: str) -> bool:
    try:
        key.verify(_from_base64url(signature), text.encode())
        return True
    except (InvalidSignature, UnicodeEncodeError):
        return False


def _check_signature(text: str, keys: dict[str, Ed25519PublicKey], required_scope: int) -> _Signed:
    link = _parse(text)
    signature = _reserved(link, "$")
    if signature is None:
        raise Refused("UNSIGNED", "The link has no signature")
    named_key, stated_scope, expiry = (_reserved(link, key) for key in ("@", "!", "_exp"))
    if named_key and named_key not in keys:
        raise Refused("UNTRUSTED_KEY", "The link names a key that is not trusted")

    scope = int(stated_scope or _FULL_SCOPE)
    part = _covered(link, scope)
    search, parameters = (_spell(pairs, bool(scope & SORTED)) for pairs in (part.search, part.pairs))
    signed = f"{part.scheme}://{part.hostname}:{part.port}{part.path}?{search}#{part.prefix}?{parameters}"
    if not any(_signs(keys[key], signature, signed) for key in ([named_key] if named_key else keys)):
        raise Refused("BAD_SIGNATURE", "The link was changed, or signed by another key")
    if required_scope & ~scope:
        raise Refused("SCOPE_TOO_NARROW", "The signature leaves out a part that it has to cover")
    return _Signed(part, scope, Verified(link.params(), signature[:_ID_LENGTH], int(expiry) if expiry else None))


def _check_time(expiry: int | None, now: float, tolerance: float, max_lifetime: float | None) -> None:
    if max_lifetime is not None and (expiry is None or expiry > now + tolerance + max_lifetime):
        raise Refused("LIFETIME_TOO_LONG", "The link lasts longer than max_lifetime allows")
    if expiry is not None and now >= expiry + tolerance:
        raise Refused("EXPIRED", "The link has expired")


def verify(
    link: str,
    public_keys: Sequence[str],
    *,
    origin: str | None = None,
    path: str | None = None,
    require: int = 0,
    max_lifetime: float | None = None,
    clock_tolerance: float = 0,
    clock: Callable[[], float] = time.time,
) -> Verified:
    """Checks a link that hpurl's `sign` made, as its `verify` does. It raises `Refused` unless the link is good."""
    require |= (0 if origin is None else _ORIGIN) | (0 if path is None else PATH)
    covered, _, verified = _check_signature(link, _import_keys(public_keys), require)
    if origin is not None and covered.origin() != _parse(origin).origin():
        raise Refused("WRONG_TARGET", "The link is for another origin")
    if path is not None and _escape_path(covered.path) != _escape_path(path):
        raise Refused("WRONG_TARGET", "The link is for another path")
    _check_time(verified.expires_at, clock(), clock_tolerance, max_lifetime)
    return verified


class Issuer:
    """Redeems the links of hpurl's `createIssuer`, and takes the same settings. Times are in seconds."""

    def __init__(
        self,
        url: str,
        public_keys: Sequence[str],
        ledger: Ledger,
        *,
        purpose: str | None = None,
        required: Sequence[str] = (),
        bound_to: Callable[[dict[str, str]], str | Sequence[str] | None] | None = None,
        secrets: Sequence[str] = (),
        max_lifetime: float = 900,
        clock_tolerance: float = 0,
        clock: Callable[[], float] = time.time,
    ):
        self._url, self._keys, self._ledger = _parse(url), _import_keys(public_keys), ledger
        self._purpose, self._required, self._bound_to = purpose, required, bound_to
        self._max_lifetime, self._tolerance, self._clock = max_lifetime, clock_tolerance, clock
        if bound_to and not (secrets and all(re.fullmatch(_SPELLINGS["@"], text) for text in secrets)):
            raise Refused("INVALID_KEY", "bound_to needs a list of secrets, each 43 characters of base64url")
        self._state_keys = [
            HKDF(SHA256(), 32, None, b"hpurl/state").derive(_from_base64url(secret)) for secret in secrets
        ]

    def redeem(self, link: str) -> Verified:
        """Takes one of the link's uses. It raises `Refused` unless the link is good."""
        scope = _ORIGIN | PATH | (SEARCH if self._url.search else 0) | (PREFIX if self._url.prefix else 0)
        covered, _, verified = _check_signature(link, self._keys, scope)
        claims = self._claims_of(covered)
        self._check_target(covered, claims)
        _check_time(verified.expires_at, self._clock(), self._tolerance, self._max_lifetime + _ISSUER_CLOCK_SLACK)
        for key in self._required:
            if key not in verified.params:
                raise Refused("INVALID_VALUE", f'The link has no "{key}"')
        if self._bound_to:
            self._check_state(verified.params, claims.get("_state", ""))
        self._take_use(verified, int(claims.get("_uses", 1)))
        # The ledger may have taken so long that it has forgotten an earlier use.
        _check_time(verified.expires_at, self._clock(), self._tolerance, None)
        return verified

    def _claims_of(self, link: _Link) -> dict[str, str]:
        own = {*self._url.params(), *self._required}
        found = {key: link.values(key) for key in _CLAIMS if key not in own and link.values(key)}
        if any(len(values) > 1 for values in found.values()) or not re.fullmatch(_USES, found.get("_uses", "1")[0]):
            raise Refused("MALFORMED", "_for, _uses or _state is repeated or misspelled")
        return {key: values[0] for key, values in found.items()}

    def _check_target(self, link: _Link, claims: dict[str, str]) -> None:
        fixed = self._url.params()
        if link.place() != self._url.place() or any(link.first(key) != value for key, value in fixed.items()):
            raise Refused("WRONG_TARGET", "The link is for another address")
        if claims.get("_for") != self._purpose:
            raise Refused("WRONG_TARGET", "The link is for another purpose")
        if "_state" in claims and not self._bound_to:
            raise Refused("WRONG_TARGET", "The link is bound to a state, and there is no bound_to")
        if any(key not in fixed and key not in claims for key in link.values("_purpose")):
            raise Refused("WRONG_TARGET", "The link has a condition that is not known here")

    def _check_state(self, params: dict[str, str], digest: str) -> None:
        state = self._bound_to(params) if digest else None
        if state is not None:
            texts = [self._purpose or "", params.get("_nonce", ""), *([state] if isinstance(state, str) else state)]
            message = b"".join(b"%d:%b," % (len(text), text) for text in map(str.encode, texts))
            expected = (hmac.digest(key, message, "sha256")[:16].hex() for key in self._state_keys)
            if any(hmac.compare_digest(text.encode(), digest.encode()) for text in expected):
                return
        raise Refused("REVOKED", "What the link is bound to has changed")

    def _slots(self, id: str, uses: int) -> Iterator[str]:
        slots = [id, *(f"{id}:{use}" for use in range(2, uses + 1))]
        while slots:
            yield from slots
            is_revoked = self._ledger.has(f"{id}:revoked")
            slots = [] if is_revoked else [f"{slot}+" for slot in slots if self._ledger.has(f"{slot}:returned")]

    def _take_use(self, link: Verified, uses: int) -> None:
        until = link.expires_at + max(_HOLD_SECONDS, self._tolerance)
        try:
            if any(self._ledger.claim(slot, until) is True for slot in self._slots(link.id, uses)):
                return
            is_revoked = self._ledger.has(f"{link.id}:revoked")
        except Exception as cause:
            raise Refused("LEDGER_FAILED", "The ledger did not answer") from cause
        if is_revoked:
            raise Refused("REVOKED", "The link was revoked")
        raise Refused("ALREADY_USED", "The link has been used")
