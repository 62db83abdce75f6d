// Filters on the printer's text, which has one definition to a paragraph and one instruction to a line.

const definition = /^define [^@\n]*@("[^"]*"|[^(]+)\(.*\n(?:(?!\}).*\n)*\}\n?/gm;

/** The text of each function that a module defines, by name. */
export function functionsOf(module: string) {
  return new Map(
    [...module.matchAll(definition)].map(([text, name = ""]) => [name.replaceAll('"', ""), text]),
  );
}

export function withoutMetadata(module: string) {
  return module
    .replace(/^(?:!| +#dbg_).*\n/gm, "")
    .replace(/,? ![\w.]+ !\d+/g, "")
    .replace(/\n{2,}$/, "\n");
}
