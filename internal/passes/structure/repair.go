package structure

import (
	"slices"
	"sort"

	"ll2spv/internal/core/flow"
	"ll2spv/internal/core/ir"
)

// A repairer restores SSA form. The old blocks still run in their old order, so an old phi is a variable that
// its old predecessors assign, and so is a value that no longer dominates its uses.
type repairer struct {
	*ir.Builder
	tree             *flow.Tree
	preds, frontiers [][]*ir.Block
	position         []int // in the tree's preorder, by block ID
	variables        map[*ir.Value]*variable
	// phis are the new ones. They get their entries from a queue, so that nothing recurses.
	phis []newPhi
}

type newPhi struct {
	*ir.Value
	of *variable
}

// A variable is cut into spans of the dominator tree's preorder, in each of which it has one value.
type variable struct {
	model *ir.Value // lends its type, name and position
	spans []span
}

type span struct {
	start int
	site  *site
}

// A site is a block that assigns a variable at its end, or where assignments meet, or both.
type site struct {
	block         *ir.Block
	assigned, phi *ir.Value
	meets         bool
}

func (g *graph) repair() {
	r := newRepairer(g.f)
	var old, replacements []*ir.Value
	for _, n := range g.nodes {
		if n == nil {
			continue
		}
		for _, phi := range n.block.Phis() {
			sites := make([]*site, len(phi.Args))
			for i, from := range phi.Targets {
				sites[i] = &site{block: g.node(from).placed, assigned: phi.Args[i]}
			}
			old, replacements = append(old, phi), append(replacements, r.atStart(r.newVariable(phi, sites), n.placed))
			phi.Args = nil
		}
	}
	for _, block := range g.f.Blocks {
		r.mendUses(block)
	}
	for i := 0; i < len(r.phis); i++ {
		phi := r.phis[i]
		for _, from := range r.preds[phi.Block.ID] {
			phi.AddIncoming(r.atEnd(phi.of, from), from)
		}
	}
	for i, phi := range old {
		phi.ReplaceWith(replacements[i])
	}
	r.placePhis()
	g.f.Resolve()
}

func newRepairer(f *ir.Function) *repairer {
	r := &repairer{Builder: ir.NewBuilder(f), tree: flow.Dominators(f), preds: flow.Preds(f)}
	r.variables = map[*ir.Value]*variable{}
	r.position, r.frontiers = make([]int, f.NumBlocks()), make([][]*ir.Block, f.NumBlocks())
	for i, b := range r.tree.Preorder {
		r.position[b.ID] = i
		for _, above := range r.preds[b.ID] {
			for ; above != r.tree.Parent(b); above = r.tree.Parent(above) {
				known := r.frontiers[above.ID]
				if len(known) > 0 && known[len(known)-1] == b {
					break
				}
				r.frontiers[above.ID] = append(known, b)
			}
		}
	}
	return r
}

func (r *repairer) newVariable(model *ir.Value, assignments []*site) *variable {
	inPreorder := func(a, b *site) int { return r.position[a.block.ID] - r.position[b.block.ID] }
	first, last := slices.MinFunc(assignments, inPreorder).block, slices.MaxFunc(assignments, inPreorder).block
	var sites []*site
	at := map[*ir.Block]*site{}
	add := func(s *site) {
		if at[s.block] == nil {
			at[s.block], sites = s, append(sites, s)
		}
	}
	for _, s := range assignments {
		add(s)
	}
	for i := 0; i < len(sites); i++ {
		for _, join := range r.frontiers[sites[i].block.ID] {
			// No value is carried round a loop that holds all the assignments.
			if !r.tree.Dominates(join, first) || !r.tree.Dominates(join, last) {
				add(&site{block: join})
				at[join].meets = true
			}
		}
	}
	slices.SortFunc(sites, inPreorder)

	v, open := &variable{model, []span{{}}}, []*site{nil}
	closeUpTo := func(position int) {
		for len(open) > 1 {
			top := open[len(open)-1].block
			end := r.position[top.ID] + len(r.tree.Subtree(top))
			if end > position {
				return
			}
			open = open[:len(open)-1]
			v.spans = append(v.spans, span{end, open[len(open)-1]})
		}
	}
	for _, s := range sites {
		closeUpTo(r.position[s.block.ID])
		open, v.spans = append(open, s), append(v.spans, span{r.position[s.block.ID], s})
	}
	closeUpTo(len(r.tree.Preorder))
	return v
}

// nearest returns the site that most closely dominates a block, or nil.
func (r *repairer) nearest(v *variable, b *ir.Block) *site {
	return v.spans[sort.Search(len(v.spans), func(i int) bool { return v.spans[i].start > r.position[b.ID] })-1].site
}

func (r *repairer) atStart(v *variable, b *ir.Block) *ir.Value {
	if s := r.nearest(v, b); s != nil && s.block == b && s.meets {
		return r.phiAt(v, s)
	}
	return r.atEnd(v, r.tree.Parent(b))
}

func (r *repairer) atEnd(v *variable, b *ir.Block) *ir.Value {
	switch s := r.nearest(v, b); {
	case s == nil:
		return r.Poison(v.model.Type)
	case s.assigned != nil:
		return r.visible(s.assigned, s.block)
	default:
		return r.phiAt(v, s)
	}
}

func (r *repairer) phiAt(v *variable, s *site) *ir.Value {
	if s.phi == nil {
		s.phi = r.Func.NewValue(ir.OpPhi, v.model.Type)
		s.phi.Block, s.phi.Name, s.phi.Pos = s.block, v.model.Name, v.model.Pos
		r.phis = append(r.phis, newPhi{s.phi, v})
	}
	return s.phi
}

func (r *repairer) hidden(v *ir.Value, b *ir.Block) bool {
	return v.Block != nil && !r.tree.Dominates(v.Block, b)
}

// visible returns what stands for a value in a block.
func (r *repairer) visible(v *ir.Value, b *ir.Block) *ir.Value {
	if !r.hidden(v, b) {
		return v
	}
	if r.variables[v] == nil {
		r.variables[v] = r.newVariable(v, []*site{{block: v.Block, assigned: v}})
	}
	return r.atStart(r.variables[v], b)
}

func (r *repairer) mendUses(block *ir.Block) {
	values := block.Values
	r.Block, block.Values = block, make([]*ir.Value, 0, len(values))
	for _, v := range values {
		pending := []*ir.Value{v}
		for i := 0; i < len(pending); i++ {
			pending = r.mendOperands(pending[i], pending)
		}
		for _, v := range slices.Backward(pending) {
			r.Append(v)
		}
	}
}

// mendOperands adds to a list the instructions that are repeated for v, as Vulkan has no phi of their type.
func (r *repairer) mendOperands(v *ir.Value, repeated []*ir.Value) []*ir.Value {
	for i, arg := range v.Args {
		switch {
		case v.Op == ir.OpPhi:
			v.Args[i] = r.visible(arg, v.Targets[i])
		case r.hidden(arg, r.Block) && isRepeatable(arg):
			r.Pos = arg.Pos
			v.Args[i] = r.Copy(arg, arg.Type, arg.Args...)
			repeated = append(repeated, v.Args[i])
		default:
			v.Args[i] = r.visible(arg, r.Block)
		}
	}
	return repeated
}

// isRepeatable tells whether v is an address within an object, or a handle such as an image.
func isRepeatable(v *ir.Value) bool {
	return v.Op == ir.OpGEP && v.Args[0].Op != ir.OpGEP ||
		v.Type.Kind == ir.Target && (v.Op == ir.OpLoad && v.Args[0].IsConst() || v.Op == ir.OpCall && !v.HasEffects())
}

// placePhis puts the new phis in their blocks, but for those that choose between equals.
func (r *repairer) placePhis() {
	for _, phi := range slices.Backward(r.phis) {
		phi.ResolveArgs()
		if first := phi.Args[0]; !slices.ContainsFunc(phi.Args, func(v *ir.Value) bool { return v != first }) {
			phi.ReplaceWith(first)
		}
	}
	byBlock := make([][]*ir.Value, r.Func.NumBlocks())
	for _, phi := range r.phis {
		byBlock[phi.Block.ID] = append(byBlock[phi.Block.ID], phi.Value)
	}
	for _, b := range r.Func.Blocks {
		b.Values = slices.Insert(b.Values, 0, byBlock[b.ID]...)
	}
}
