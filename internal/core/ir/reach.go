package ir

// Users finds what the symbols that pass a test refer to, directly or not, through instructions and
// initializers. For each constant and symbol so reached it gives, by ID, the first instruction or symbol
// found to use it. A root is its own user.
func (m *Module) Users(isRoot func(symbol *Value) bool) []*Value {
	users := make([]*Value, m.NumConstants())
	var queue []*Value
	reach := func(c, user *Value) {
		if c.IsConst() && users[c.ID] == nil {
			users[c.ID], queue = user, append(queue, c)
		}
	}
	for _, g := range m.Globals {
		if isRoot(g.Value) {
			reach(g.Value, g.Value)
		}
	}
	for _, f := range m.Functions {
		if isRoot(f.Value) {
			reach(f.Value, f.Value)
		}
	}
	for next := 0; next < len(queue); next++ {
		c := queue[next]
		for _, arg := range c.Args {
			reach(arg, users[c.ID])
		}
		if g := c.Global(); g != nil && g.Init != nil {
			reach(g.Init, c)
		} else if f := c.Function(); f != nil {
			for v := range f.Instructions() {
				for _, arg := range v.Args {
					reach(arg, v)
				}
			}
		}
	}
	return users
}
