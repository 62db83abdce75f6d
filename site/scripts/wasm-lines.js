// Go's linker has no flag to leave out line numbers, which are a tenth of the download and serve only to
// print a stack trace. The same input gives the same trace natively. The layout below is that of
// pcHeader and _func in Go's runtime, since Go 1.20.

/** The magic number, two zeros, the size of an instruction and that of a pointer. */
const signature = Buffer.from([0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8]);
const header = { functionCount: 8, units: 40, tables: 56, functions: 64 };
const func = { stackTable: 16, fileTable: 20, lineTable: 24, tableCount: 28, startLine: 36, tables: 44 };

/** Zeroes the file names and line tables in a program's memory. To the runtime, table 0 means none. */
export function stripLineTables(memory) {
  const base = memory.indexOf(signature);
  if (base < 0) return; // Another layout has another magic number. Such a build is only larger.
  const word = (address) => memory.readUInt32LE(address);
  const section = (field) => base + word(base + field);
  const [tables, functions] = [section(header.tables), section(header.functions)];

  const kept = new Set();
  const dropped = new Set();
  for (let i = 0; i < word(base + header.functionCount); i++) {
    const f = functions + word(functions + 8 * i + 4);
    kept.add(word(f + func.stackTable));
    for (let k = 0; k < word(f + func.tableCount); k++) kept.add(word(f + func.tables + 4 * k));
    dropped.add(word(f + func.fileTable)).add(word(f + func.lineTable));
    for (const field of [func.fileTable, func.lineTable, func.startLine]) memory.writeUInt32LE(0, f + field);
  }

  // Equal tables are stored once, so one may be both dropped and kept. Each ends where the next begins.
  const starts = [...kept, ...dropped].sort((a, b) => a - b).concat(functions - tables);
  starts.slice(0, -1).forEach((start, i) => {
    if (!kept.has(start)) memory.fill(0, tables + start, tables + starts[i + 1]);
  });
  memory.fill(0, section(header.units), tables);
}
