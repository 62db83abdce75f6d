package builtins

import (
	"slices"
	"strings"
	"testing"
)

// spell returns the first name that a pattern matches.
func spell(pattern string) string {
	before, rest, found := strings.Cut(pattern, "{")
	if !found {
		return strings.ReplaceAll(pattern, "*", "x")
	}
	_, after, _ := strings.Cut(rest, "}")
	return before + rest[:strings.IndexAny(rest, "=,}")] + spell(after)
}

func TestEveryRowParses(t *testing.T) {
	for _, r := range rows() {
		found := overloads(spell(r.pattern), openCL|vulkan|fast)
		if !slices.ContainsFunc(found, func(o *overload) bool { return o.pattern == r.pattern }) {
			t.Errorf("%s does not match %s", r.pattern, spell(r.pattern))
		}
	}
}

func TestMatch(t *testing.T) {
	for name, want := range map[string][]string{
		"load":       {"", "1", ""},
		"load16_rte": {"", "16", "_rte"},
		"loada2":     {"a", "2", ""},
		"store":      nil,
		"":           nil,
	} {
		if got, _ := match("load{a,}{2, 16, =1}*", name, nil); !slices.Equal(got, want) {
			t.Errorf("%q captures %q, want %q", name, got, want)
		}
	}
}
