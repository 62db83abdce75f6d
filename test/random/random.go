// Package random generates well-defined OpenCL C kernels that are hard on a compiler: type punning in
// every address space, pointers chosen at run time, struct copies, gotos into loops, and barriers.
package random

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
)

//go:embed grammar.txt
var grammar string

// labelsPerScope is how many places the gotos of one scope can lead to.
const labelsPerScope = 3

// Launch is the launch file for every kernel.
const Launch = `{"kernel": "k", "global": [8], "local": [4], "args": [
	{"type": "u32", "count": 64},
	{"type": "u8", "count": 512, "fill": "random", "max": 255, "seed": 1},
	{"type": "u32", "count": 128, "fill": "random", "max": 4294967295, "seed": 2},
	{"type": "u8", "count": 32, "fill": "ramp"},
	{"type": "u16", "count": 36, "fill": "ramp"},
	{"type": "u32", "count": 6},
	{"type": "u32", "count": 16, "fill": "random", "max": 4294967295, "seed": 3},
	{"local": 256},
	{"type": "u8", "value": 200},
	{"type": "u64", "value": 11400714819323198485},
	{"type": "u32", "value": [2654435761, 1013904226, 3668339987, 2027808452]}]}`

var reference = regexp.MustCompile(`@@?[a-z]+`)

type rule struct {
	alternatives []string
	limit, depth int
}

type generator struct {
	*rand.Rand
	rules         map[string]*rule
	scope, placed int // the present scope of labels, and how many of them stand in the text
}

// Source returns the kernel for a seed. It compiles as OpenCL C 1.2, and with generic pointers as 3.0.
func Source(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), rules: map[string]*rule{}}
	g.readGrammar()
	// PoCL crashes on an irreducible loop that follows a barrier. So either all barriers close the
	// kernel, or all gotos lead to the end of their scope.
	if g.IntN(2) == 0 {
		g.rules["phase"] = g.rules["stretch"]
	} else {
		g.rules["label"] = &rule{alternatives: []string{""}}
	}
	for _, name := range []string{"simple", "place", "load", "to", "from", "x", "condition", "compound"} {
		g.thin(g.rules[name])
	}
	return g.expand("program", g.choose()) + "\n"
}

func (g *generator) readGrammar() {
	var r *rule
	for line := range strings.SplitSeq(grammar, "\n") {
		switch {
		case line == "" || line[0] == '#':
		case strings.HasPrefix(line, "\t|"):
			r.alternatives[len(r.alternatives)-1] += "\n" + line[2:]
		case line[0] == '\t':
			r.alternatives = append(r.alternatives, line[1:])
		default:
			name, limit, _ := strings.Cut(line, " ")
			r = &rule{}
			r.limit, _ = strconv.Atoi(limit)
			g.rules[name] = r
		}
	}
}

// thin drops some alternatives. If every kernel had every feature, each object would be punned and
// each pointer uncertain, and the compiler's paths for plainer code would never run.
func (g *generator) thin(r *rule) {
	kept := r.alternatives[:1]
	for _, alternative := range r.alternatives[1:] {
		if g.IntN(3) > 0 {
			kept = append(kept, alternative)
		}
	}
	r.alternatives = kept
}

// choose gives values to the grammar's variables.
func (g *generator) choose() *strings.Replacer {
	types := []string{"uchar", "ushort", "uint", "ulong"}
	spaces := []string{"global", "local", "private", "mixed", "constant"}
	t, u, lanes := types[g.IntN(4)], types[g.IntN(4)], 2<<g.IntN(4)
	if t == "ulong" || u == "ulong" {
		lanes = min(lanes, 8) // or the vector would not fit a region
	}
	return strings.NewReplacer("$T", t, "$S", t[1:], "$U", u, "$N", strconv.Itoa(lanes),
		"$W", spaces[g.IntN(4)], "$R", spaces[g.IntN(5)], "$I", fmt.Sprint("i", g.rules["compound"].depth+1))
}

func (g *generator) expand(name string, variables *strings.Replacer) string {
	r := g.rules[name]
	if r == nil {
		return g.builtin(name)
	}
	text := r.alternatives[0]
	if r.limit == 0 || r.depth < r.limit {
		text = r.alternatives[g.IntN(len(r.alternatives))]
	}
	r.depth++
	defer func() { r.depth-- }()
	return reference.ReplaceAllStringFunc(variables.Replace(text), func(ref string) string {
		if name, keep := strings.CutPrefix(ref, "@@"); keep {
			return g.expand(name, variables)
		}
		return g.expand(ref[1:], g.choose())
	})
}

func (g *generator) builtin(name string) string {
	switch name {
	case "number":
		return fmt.Sprint(g.Uint32()>>g.IntN(32), "u")
	case "bit":
		return strconv.Itoa(g.IntN(2))
	case "target":
		return fmt.Sprintf("L%d_%d", g.scope, g.IntN(labelsPerScope))
	case "label":
		if g.placed == labelsPerScope {
			return ""
		}
		g.placed++
		return fmt.Sprintf("L%d_%d:;", g.scope, g.placed-1)
	case "labels": // ends a scope with the labels that it has not placed
		var text strings.Builder
		for g.placed < labelsPerScope {
			text.WriteString(g.builtin("label"))
		}
		g.scope, g.placed = g.scope+1, 0
		return text.String()
	}
	panic("the grammar has no rule " + name)
}
