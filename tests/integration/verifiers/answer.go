// Reads cases as JSON on standard input, and writes what the Go verifier says of each.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"time"

	"answer/hpurl"
)

type testCase struct {
	Link                       string
	Now                        int64
	PublicKeys, State, Claimed []string
	Options                    struct {
		URL, Origin, Path, Purpose  string
		Required, Secrets           []string
		Require                     int
		MaxLifetime, ClockTolerance time.Duration
	}
}

type result struct {
	Verdict string `json:"verdict"`
	ID      string `json:"id"`
	User    string `json:"user"`
	Uses    int    `json:"uses"`
}

func (c *testCase) Has(_ context.Context, id string) (bool, error) {
	if c.Claimed == nil {
		return false, errors.New("down")
	}
	return slices.Contains(c.Claimed, id), nil
}

func (c *testCase) Claim(ctx context.Context, id string, _ time.Time) (bool, error) {
	isOld, err := c.Has(ctx, id)
	if err == nil && !isOld {
		c.Claimed = append(c.Claimed, id)
	}
	return !isOld, err
}

func verdictOf(err error) string {
	var refused *hpurl.Refused
	if errors.As(err, &refused) {
		return refused.Code
	} else if err != nil {
		panic(err)
	}
	return "ok"
}

func answer(c *testCase) result {
	given := c.Options
	clock := func() time.Time { return time.Unix(c.Now, 0) }
	lifetime, tolerance := given.MaxLifetime*time.Second, given.ClockTolerance*time.Second
	if given.URL == "" {
		_, err := hpurl.Verify(c.Link, c.PublicKeys, hpurl.Options{
			Origin: given.Origin, Path: given.Path, Require: given.Require,
			MaxLifetime: lifetime, ClockTolerance: tolerance, Clock: clock,
		})
		return result{Verdict: verdictOf(err)}
	}
	issuer := hpurl.Issuer{
		URL: given.URL, PublicKeys: c.PublicKeys, Ledger: c, Purpose: given.Purpose, Required: given.Required,
		Secrets: given.Secrets, MaxLifetime: lifetime, ClockTolerance: tolerance, Clock: clock,
	}
	if given.Secrets != nil {
		issuer.BoundTo = func(context.Context, map[string]string) ([]string, error) { return c.State, nil }
	}
	var found result
	for found.Uses <= 1000 {
		verified, err := issuer.Redeem(context.Background(), c.Link)
		if found.Uses == 0 {
			found.Verdict = verdictOf(err)
		}
		if err != nil {
			break
		}
		found.ID, found.User, found.Uses = verified.ID, verified.Params["user"], found.Uses+1
	}
	return found
}

func main() {
	var cases []*testCase
	if err := json.NewDecoder(os.Stdin).Decode(&cases); err != nil {
		panic(err)
	}
	var results []result
	for _, c := range cases {
		results = append(results, answer(c))
	}
	json.NewEncoder(os.Stdout).Encode(results)
}
