// Highlighting for LLVM IR and SPIR-V assembly. Colours are in code.css.

import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tagHighlighter, tags } from "@lezer/highlight";

/** The first pattern that matches names the token. */
type Rules = [pattern: RegExp, token: string | null][];

const highlighter = syntaxHighlighting(
  tagHighlighter([
    { tag: tags.comment, class: "token-comment" },
    { tag: tags.string, class: "token-string" },
    { tag: tags.number, class: "token-number" },
    { tag: tags.keyword, class: "token-keyword" },
    { tag: tags.typeName, class: "token-type" },
    { tag: tags.className, class: "token-global" },
    { tag: tags.labelName, class: "token-label" },
    { tag: tags.modifier, class: "token-modifier" },
    { tag: tags.meta, class: "token-comment" },
  ]),
);

function language(rules: Rules) {
  const tokenizer = StreamLanguage.define({
    token(stream) {
      if (stream.eatSpace()) return null;
      for (const [pattern, token] of rules) if (stream.match(pattern)) return token;
      stream.next();
      return null;
    },
    languageData: { commentTokens: { line: ";" } },
  });
  return [tokenizer, highlighter];
}

const words = (list: string) => new RegExp(`^(?:${list.trim().replace(/\s+/g, "|")})\\b`);

const llvmKeywords = words(`
  define declare target attributes source_filename global constant type alias
  ret br switch unreachable call phi select alloca load store getelementptr fence cmpxchg atomicrmw freeze
  f?add f?sub f?mul [suf]div [suf]rem fneg shl [la]shr and or xor [if]cmp
  (?:fp)?trunc (?:[zs]|fp)ext fpto[us]i [us]itofp ptrtoint ptrtoaddr inttoptr bitcast addrspacecast
  (?:extract|insert)(?:element|value) shufflevector`);

export const llvm = language([
  [/^;.*/, "comment"],
  [/^[\w.$-]+:/, "labelName"],
  [/^[c!]?"[^"]*"?/, "string"],
  [/^%(?:"[^"]*"|[\w.$-]+)/, null],
  [/^@(?:"[^"]*"|[\w.$-]+)/, "className"],
  [/^[!#][\w.\\-]*/, "meta"],
  [/^(?:0x\w+|-?\d[\d.]*(?:e[+-]?\d+)?)/, "number"],
  [words("true false null undef poison zeroinitializer"), "number"],
  [words("i\\d+ void half bfloat float double ptr label metadata addrspace x"), "typeName"],
  [llvmKeywords, "keyword"],
  [/^\w+/, "modifier"],
]);

export const spirv = language([
  [/^;.*/, "comment"],
  [/^"(?:\\.|[^"\\])*"?/, "string"],
  [/^%[\w.-]+/, null],
  [/^Op(?:Label|Function|FunctionEnd)\b/, "labelName"],
  [/^OpType\w+/, "typeName"],
  [/^Op[A-Z]\w*/, "keyword"],
  [/^-?(?:0x[\w.+-]+|\d[\d.]*(?:e[+-]?\d+)?)\b/, "number"],
  [/^\w+/, "className"],
]);
