// Filters on the printer's text, which has one definition to a paragraph and one instruction to a line.

const definition = /^define [^@\n]*@("[^"]*"|[^(]+)\(.*\n(?:(?!\}).*\n)*\}\n?/gm;

/** The text of each function that a module defines, by name. */
export function functionsOf(module: string) {
  return new Map(
    [...module.matchAll(definition)].map(([text, name = ""]) => [name.replaceAll('"', ""), text]),
  );
}

/** Also drops the comments that list each block's predecessors, which make a diff noisy. */
export function withoutMetadata(module: string) {
  return module
    .replace(/^(?:!| +#dbg_).*\n/gm, "")
    .replace(/ +; preds = .*/g, "")
    .replace(/,? ![\w.]+ !\d+/g, "")
    .replace(/\n{2,}$/, "\n");
}
