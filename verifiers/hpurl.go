// Package hpurl accepts hpurl's signed links. Copy this file; it needs Go 1.24 and nothing else.
//
//	resets := hpurl.Issuer{
//		URL: "https://app.example/account", PublicKeys: []string{publicKey}, Ledger: ledger,
//		Purpose: "reset", Required: []string{"user"},
//	}
//	verified, err := resets.Redeem(ctx, link)
//
// The rules are in docs/profile.md of the hpurl package. MIT licence.
package hpurl

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
)

// The bits of a signature's scope.
const (
	Sorted = 1 << iota
	Scheme
	Hostname
	Port
	Path
	Search
	Prefix
)

const (
	fullScope        = 127
	originScope      = Scheme | Hostname | Port
	maxLength        = 1 << 21
	idLength         = 42
	issuerClockSlack = time.Minute
	defaultLifetime  = 15 * time.Minute
)

var (
	spellings = map[string]*regexp.Regexp{
		"$":    regexp.MustCompile(`^[\w-]{85}[AQgw]$`),
		"@":    regexp.MustCompile(`^[\w-]{42}[AEIMQUYcgkosw048]$`),
		"!":    regexp.MustCompile(`^([1-9]?\d|1[01]\d|12[0-7])$`),
		"_exp": regexp.MustCompile(`^\d{1,12}$`),
	}
	usesSpelling = regexp.MustCompile(`^([1-9]\d{0,2}|1000)$`)
	addressParts = regexp.MustCompile(`(?s)^([A-Za-z][A-Za-z\d+.-]*)://(\[[\dA-Fa-f:.]+\]|[^/:@\\\[\]]+)(?::(\d{0,5}))?(/.*)?$`)
	escapedByte  = regexp.MustCompile(`%[\dA-Fa-f]{2}`)
	defaultPorts = map[string]string{"http": "80", "ws": "80", "https": "443", "wss": "443", "ftp": "21"}
	escapePath   = strings.NewReplacer("^", "%5E", "|", "%7C").Replace
	// In little-endian hexadecimal, with the top bit cleared: y is 0, 1, from −1 up, or of a point of order 8.
	smallOrder = regexp.MustCompile(`^(0[01]0{62}|(e[c-f]|f.)f{60}7f` +
		`|c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a` +
		`|26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05)$`)
)

// Refused says why a link is not accepted. Code is the verdict, such as "EXPIRED".
type Refused struct {
	Code, Reason string
	Cause        error
}

func (r *Refused) Error() string { return r.Code + ": " + r.Reason }
func (r *Refused) Unwrap() error { return r.Cause }

func refuse(code, reason string) error { return &Refused{Code: code, Reason: reason} }

// Verified is what a good link holds.
type Verified struct {
	// Params has the first value of each key, without $, @, ! and _exp.
	Params map[string]string
	ID     string
	// ExpiresAt is zero for a link that does not expire.
	ExpiresAt time.Time
}

type pair struct{ key, value, spelled string }

type link struct {
	scheme, hostname, port, path, prefix string
	search, pairs                        []pair
}

func (l link) values(key string) (found []string) {
	for _, p := range l.pairs {
		if p.key == key {
			found = append(found, p.value)
		}
	}
	return found
}

func (l link) params() map[string]string {
	params := map[string]string{}
	for _, p := range slices.Backward(l.pairs) {
		if spellings[p.key] == nil {
			params[p.key] = p.value
		}
	}
	return params
}

func (l link) origin() string { return l.scheme + "://" + l.hostname + ":" + l.port }

func (l link) place() string {
	return l.origin() + escapePath(l.path) + "?" + spell(l.search, true) + "#" + l.prefix
}

// url.QueryUnescape would refuse a stray "%", which a form keeps.
func decode(text string) string {
	unescaped := escapedByte.ReplaceAllStringFunc(strings.ReplaceAll(text, "+", " "), func(escape string) string {
		decoded, _ := hex.DecodeString(escape[1:])
		return string(decoded)
	})
	return string([]rune(unescaped))
}

func pairsOf(query string) (pairs []pair) {
	for piece := range strings.SplitSeq(query, "&") {
		if key, value, _ := strings.Cut(piece, "="); piece != "" {
			pairs = append(pairs, pair{decode(key), decode(value), piece})
		}
	}
	return pairs
}

func spell(pairs []pair, isSorted bool) string {
	if isSorted {
		units := map[string][]uint16{}
		for _, p := range pairs {
			units[p.key] = utf16.Encode([]rune(p.key))
		}
		byKey := func(a, b pair) int { return slices.Compare(units[a.key], units[b.key]) }
		pairs = slices.SortedStableFunc(slices.Values(pairs), byKey)
	}
	pieces := make([]string, len(pairs))
	for index, p := range pairs {
		pieces[index] = p.spelled
	}
	return strings.Join(pieces, "&")
}

func parse(text string) (link, error) {
	if len(text) > maxLength {
		return link{}, refuse("TOO_LARGE", "The link is over 2 MiB")
	}
	base, fragment, _ := strings.Cut(strings.TrimFunc(text, func(r rune) bool { return r <= ' ' }), "#")
	address, search, _ := strings.Cut(base, "?")
	prefix, parameters, _ := strings.Cut(fragment, "?")
	parts := addressParts.FindStringSubmatch(address)
	if parts == nil || strings.EqualFold(parts[1], "file") || strings.Contains(fragment, ":~:") {
		return link{}, refuse("UNSUPPORTED_LINK", "The link has no host, or has a user name or a :~: directive")
	}
	l := link{strings.ToLower(parts[1]), parts[2], parts[3], parts[4], prefix, pairsOf(search), pairsOf(parameters)}
	// Under an app's own scheme, the host keeps its case and the path may be empty.
	if port, isWeb := defaultPorts[l.scheme]; isWeb {
		l.hostname = strings.ToLower(l.hostname)
		l.path = "/" + strings.TrimPrefix(l.path, "/")
		if l.port == port {
			l.port = ""
		}
	}
	return l, nil
}

func importKeys(publicKeys []string) (map[string]ed25519.PublicKey, error) {
	keys := map[string]ed25519.PublicKey{}
	for _, text := range publicKeys {
		if !spellings["@"].MatchString(text) {
			return nil, refuse("INVALID_KEY", "A public key is 43 characters of base64url")
		}
		keys[text], _ = base64.RawURLEncoding.DecodeString(text)
		y := bytes.Clone(keys[text])
		y[31] &= 0x7f
		if smallOrder.MatchString(hex.EncodeToString(y)) {
			return nil, refuse("INVALID_KEY", "Anyone can sign under a key of small order")
		}
	}
	if len(keys) == 0 {
		return nil, refuse("INVALID_KEY", "There is no trusted key")
	}
	return keys, nil
}

func reservedIn(l link) (map[string]string, error) {
	if l.values("$") == nil {
		return nil, refuse("UNSIGNED", "The link has no signature")
	}
	reserved := map[string]string{}
	for _, p := range l.pairs {
		if spelling := spellings[p.key]; spelling != nil {
			_, value, _ := strings.Cut(p.spelled, "=")
			if reserved[p.key] != "" || !spelling.MatchString(value) {
				return nil, refuse("MALFORMED", p.key+" is repeated or misspelled")
			}
			reserved[p.key] = value
		}
	}
	return reserved, nil
}

func coveredBy(scope int, l link) link {
	for bit, part := range map[int]*string{Scheme: &l.scheme, Hostname: &l.hostname, Port: &l.port, Path: &l.path, Prefix: &l.prefix} {
		if scope&bit == 0 {
			*part = ""
		}
	}
	if scope&Search == 0 {
		l.search = nil
	}
	l.pairs = slices.DeleteFunc(slices.Clone(l.pairs), func(p pair) bool { return p.key == "$" })
	return l
}

// checkSignature gives the parts of the link that a trusted key vouches for.
func checkSignature(text string, publicKeys []string, requiredScope int) (link, *Verified, error) {
	keys, err := importKeys(publicKeys)
	if err != nil {
		return link{}, nil, err
	}
	l, err := parse(text)
	if err != nil {
		return link{}, nil, err
	}
	reserved, err := reservedIn(l)
	if err != nil {
		return link{}, nil, err
	}
	if named := reserved["@"]; named != "" {
		if keys[named] == nil {
			return link{}, nil, refuse("UNTRUSTED_KEY", "The link names a key that is not trusted")
		}
		publicKeys = []string{named}
	}
	scope := fullScope
	if reserved["!"] != "" {
		scope, _ = strconv.Atoi(reserved["!"])
	}

	l = coveredBy(scope, l)
	isSorted := scope&Sorted != 0
	signed := []byte(l.origin() + l.path + "?" + spell(l.search, isSorted) + "#" + l.prefix + "?" + spell(l.pairs, isSorted))
	signature, _ := base64.RawURLEncoding.DecodeString(reserved["$"])
	if !slices.ContainsFunc(publicKeys, func(key string) bool { return ed25519.Verify(keys[key], signed, signature) }) {
		return link{}, nil, refuse("BAD_SIGNATURE", "The link was changed, or signed by another key")
	}
	if requiredScope&^scope != 0 {
		return link{}, nil, refuse("SCOPE_TOO_NARROW", "The signature leaves out a part that it has to cover")
	}
	verified := &Verified{Params: l.params(), ID: reserved["$"][:idLength]}
	if seconds, err := strconv.ParseInt(reserved["_exp"], 10, 64); err == nil {
		verified.ExpiresAt = time.Unix(seconds, 0)
	}
	return l, verified, nil
}

func checkTime(expiry time.Time, clock func() time.Time, tolerance, maxLifetime time.Duration) error {
	if clock == nil {
		clock = time.Now
	}
	if maxLifetime != 0 && (expiry.IsZero() || expiry.After(clock().Add(tolerance+maxLifetime))) {
		return refuse("LIFETIME_TOO_LONG", "The link lasts longer than MaxLifetime allows")
	}
	if !expiry.IsZero() && !clock().Before(expiry.Add(tolerance)) {
		return refuse("EXPIRED", "The link has expired")
	}
	return nil
}

// Options limit what Verify accepts. A zero value sets no limit.
type Options struct {
	Origin, Path                string
	Require                     int
	MaxLifetime, ClockTolerance time.Duration
	Clock                       func() time.Time
}

// Verify checks a link that hpurl's sign made, as its verify does.
func Verify(text string, publicKeys []string, options Options) (*Verified, error) {
	if options.Origin != "" {
		options.Require |= originScope
	}
	if options.Path != "" {
		options.Require |= Path
	}
	covered, verified, err := checkSignature(text, publicKeys, options.Require)
	if err != nil {
		return nil, err
	}
	if allowed, err := parse(options.Origin); options.Origin != "" && (err != nil || allowed.origin() != covered.origin()) {
		return nil, refuse("WRONG_TARGET", "The link is for another origin")
	}
	if options.Path != "" && escapePath(options.Path) != escapePath(covered.path) {
		return nil, refuse("WRONG_TARGET", "The link is for another path")
	}
	if err := checkTime(verified.ExpiresAt, options.Clock, options.ClockTolerance, options.MaxLifetime); err != nil {
		return nil, err
	}
	return verified, nil
}

// Ledger is the set of ids that the issuer's servers share.
type Ledger interface {
	// Claim adds the id atomically, holds it until that time, and tells whether it was new.
	Claim(ctx context.Context, id string, until time.Time) (bool, error)
	Has(ctx context.Context, id string) (bool, error)
}

// Issuer redeems the links of hpurl's createIssuer, and takes the same settings.
type Issuer struct {
	URL        string
	PublicKeys []string
	Ledger     Ledger
	Purpose    string
	Required   []string
	// BoundTo gives the state for a link's values, or nil if there is none. It needs Secrets.
	BoundTo func(ctx context.Context, params map[string]string) ([]string, error)
	Secrets []string
	// MaxLifetime is 15 minutes by default.
	MaxLifetime, ClockTolerance time.Duration
	Clock                       func() time.Time
}

// Redeem takes one of the link's uses. Its error is a *Refused, or that of BoundTo.
func (issuer Issuer) Redeem(ctx context.Context, text string) (*Verified, error) {
	target, err := parse(issuer.URL)
	if err != nil {
		return nil, refuse("INVALID_OPTION", "URL is no whole address")
	}
	scope := originScope | Path
	if target.search != nil {
		scope |= Search
	}
	if target.prefix != "" {
		scope |= Prefix
	}
	covered, verified, err := checkSignature(text, issuer.PublicKeys, scope)
	if err != nil {
		return nil, err
	}
	claims, err := issuer.claimsOf(covered, target)
	if err != nil {
		return nil, err
	}
	if issuer.MaxLifetime == 0 {
		issuer.MaxLifetime = defaultLifetime
	}
	checkExpiry := func() error {
		return checkTime(verified.ExpiresAt, issuer.Clock, issuer.ClockTolerance, issuer.MaxLifetime+issuerClockSlack)
	}
	for _, check := range []func() error{
		func() error { return issuer.checkTarget(covered, target, claims) },
		checkExpiry,
		func() error { return issuer.checkRequired(verified.Params) },
		func() error { return issuer.checkState(ctx, verified.Params, claims["_state"]) },
		func() error { return issuer.takeUse(ctx, verified, claims["_uses"]) },
		// The ledger may have taken so long that it has forgotten an earlier use.
		checkExpiry,
	} {
		if err := check(); err != nil {
			return nil, err
		}
	}
	return verified, nil
}

func (issuer Issuer) claimsOf(l, target link) (map[string]string, error) {
	claims := map[string]string{}
	for _, key := range []string{"_for", "_uses", "_state"} {
		values := l.values(key)
		if values == nil || target.values(key) != nil || slices.Contains(issuer.Required, key) {
			continue
		}
		if len(values) > 1 || (key == "_uses" && !usesSpelling.MatchString(values[0])) {
			return nil, refuse("MALFORMED", key+" is repeated or misspelled")
		}
		claims[key] = values[0]
	}
	return claims, nil
}

func (issuer Issuer) checkTarget(l, target link, claims map[string]string) error {
	isElsewhere := l.place() != target.place()
	for key, value := range target.params() {
		values := l.values(key)
		isElsewhere = isElsewhere || values == nil || values[0] != value
	}
	if isElsewhere {
		return refuse("WRONG_TARGET", "The link is for another address")
	}
	if purpose, hasOne := claims["_for"]; purpose != issuer.Purpose || hasOne != (issuer.Purpose != "") {
		return refuse("WRONG_TARGET", "The link is for another purpose")
	}
	if _, isBound := claims["_state"]; isBound && issuer.BoundTo == nil {
		return refuse("WRONG_TARGET", "The link is bound to a state, and there is no BoundTo")
	}
	for _, key := range l.values("_purpose") {
		if _, isClaim := claims[key]; !isClaim && target.values(key) == nil {
			return refuse("WRONG_TARGET", "The link has a condition that is not known here")
		}
	}
	return nil
}

func (issuer Issuer) checkRequired(params map[string]string) error {
	for _, key := range issuer.Required {
		if _, isThere := params[key]; !isThere {
			return refuse("INVALID_VALUE", "The link has no "+key)
		}
	}
	return nil
}

func (issuer Issuer) checkState(ctx context.Context, params map[string]string, digest string) error {
	if issuer.BoundTo == nil {
		return nil
	}
	isDamaged := func(secret string) bool { return !spellings["@"].MatchString(secret) }
	if len(issuer.Secrets) == 0 || slices.ContainsFunc(issuer.Secrets, isDamaged) {
		return refuse("INVALID_KEY", "BoundTo needs Secrets, each 43 characters of base64url")
	}
	state, err := issuer.BoundTo(ctx, params)
	if err != nil {
		return err
	}
	for _, text := range issuer.Secrets {
		secret, _ := base64.RawURLEncoding.DecodeString(text)
		key, err := hkdf.Key(sha256.New, secret, nil, "hpurl/state", 32)
		if err != nil {
			return err
		}
		mac := hmac.New(sha256.New, key)
		for _, part := range append([]string{issuer.Purpose, params["_nonce"]}, state...) {
			fmt.Fprintf(mac, "%d:%s,", len(part), part)
		}
		if state != nil && hmac.Equal(hex.AppendEncode(nil, mac.Sum(nil)[:16]), []byte(digest)) {
			return nil
		}
	}
	return refuse("REVOKED", "What the link is bound to has changed")
}

func (issuer Issuer) takeUse(ctx context.Context, verified *Verified, statedUses string) error {
	failed := func(cause error) error { return &Refused{"LEDGER_FAILED", "The ledger did not answer", cause} }
	until := verified.ExpiresAt.Add(max(time.Hour, issuer.ClockTolerance))
	slots := []string{verified.ID}
	for uses, _ := strconv.Atoi(statedUses); len(slots) < uses; {
		slots = append(slots, fmt.Sprintf("%s:%d", verified.ID, len(slots)+1))
	}
	for len(slots) > 0 {
		for _, slot := range slots {
			if isNew, err := issuer.Ledger.Claim(ctx, slot, until); err != nil {
				return failed(err)
			} else if isNew {
				return nil
			}
		}
		if isRevoked, err := issuer.Ledger.Has(ctx, verified.ID+":revoked"); err != nil {
			return failed(err)
		} else if isRevoked {
			return refuse("REVOKED", "The link was revoked")
		}
		var givenBack []string
		for _, slot := range slots {
			if isReturned, err := issuer.Ledger.Has(ctx, slot+":returned"); err != nil {
				return failed(err)
			} else if isReturned {
				givenBack = append(givenBack, slot+"+")
			}
		}
		slots = givenBack
	}
	return refuse("ALREADY_USED", "The link has been used")
}
