package verify

import (
	"strings"

	"ll2spv/internal/core/ir"
)

// intrinsicForms gives the signatures of the intrinsics that passes read: the result, then the parameters.
// I and F are an integer and a float type, or vectors of them, and the same wherever they stand; i and f
// are such types on their own. b is i1, p a pointer, v void, and * anything.
var intrinsicForms = [...]struct{ form, names string }{
	{"FF", " sqrt sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10 fabs floor ceil trunc " +
		"rint nearbyint round roundeven canonicalize "},
	{"FFF", " pow atan2 minnum maxnum minimum maximum minimumnum maximumnum copysign "},
	{"FFFF", " fma fmuladd "},
	{"FFi", " powi ldexp "},
	{"if", " lround llround lrint llrint fptosi.sat fptoui.sat "},
	{"II", " bswap bitreverse ctpop "},
	{"IIb", " abs ctlz cttz "},
	{"III", " smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat expect "},
	{"IIII", " fshl fshr "},
	{"iII", " scmp ucmp "},
	{"*II", " sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow " +
		"smul.with.overflow umul.with.overflow "},
	{"*f", " frexp modf sincos "},
	{"ifi", " is.fpclass "},
	{"vppib", " memcpy memmove memcpy.inline "},
	{"vpiib", " memset memset.inline "},
	{"vb", " assume "},
}

func (c *checker) intrinsic(f *ir.Function) bool {
	name, ok := strings.CutPrefix(f.Name, "llvm.")
	if !ok {
		return true
	} else if !f.IsDeclaration() {
		return c.fault("only intrinsics may have names that begin with 'llvm.', and they have no body; rename this")
	}
	name = " " + withoutTypes(name) + " "
	for _, entry := range &intrinsicForms {
		if strings.Contains(entry.names, name) && !c.hasForm(f.Elem, entry.form) {
			return c.fault("@%s cannot have the type %s; see LLVM's language reference", f.Name, f.Elem)
		}
	}
	return true
}

// withoutTypes drops the parts at the end that are like i32 or v4f32.
func withoutTypes(name string) string {
	for {
		dot := strings.LastIndexByte(name, '.')
		if dot < 0 || !strings.ContainsAny(name[dot:], "0123456789") {
			return name
		}
		name = name[:dot]
	}
}

func (c *checker) hasForm(signature *ir.Type, form string) bool {
	if len(signature.Fields) != len(form)-1 || signature.Variadic {
		return false
	}
	types := append([]*ir.Type{signature.Elem}, signature.Fields...)
	for i, t := range types {
		fits := true
		switch form[i] {
		case 'I', 'i':
			fits = isInt(t)
		case 'F', 'f':
			fits = isFloat(t)
		case 'b':
			fits = t == c.I1
		case 'p':
			fits = t.Kind == ir.Pointer
		case 'v':
			fits = t == c.Void
		}
		if !fits || (form[i] == 'I' || form[i] == 'F') && t != types[strings.IndexByte(form, form[i])] {
			return false
		}
	}
	return true
}
