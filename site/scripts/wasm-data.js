const headerSize = 8;
const dataSection = 11;
/** What surrounds the address of a segment: memory 0 and `i32.const`, then `end`. */
const [beforeAddress, afterAddress] = [[0x00, 0x41], [0x0b]];

/**
 * Lets `edit` change the initial memory of a module, and writes that back as one data segment.
 *
 * Go's linker leaves out each run of zeros by cutting the data into tens of thousands of segments. Their
 * headers compress far worse than the zeros would, so one segment is a twentieth off the download.
 */
export function editData(wasm, edit) {
  let at = headerSize;
  const number = () => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      value |= (wasm[at] & 0x7f) << shift;
      if (wasm[at++] < 0x80) return value;
    }
  };
  const take = (length) => {
    at += length;
    return wasm.subarray(at - length, at);
  };
  const expect = (bytes) => {
    if (!take(bytes.length).equals(Buffer.from(bytes))) throw new Error("unexpected form of data segment");
  };

  while (wasm[at++] !== dataSection) take(number());
  const head = wasm.subarray(0, at);
  number();
  const segments = Array.from({ length: number() }, () => {
    expect(beforeAddress);
    const address = number();
    expect(afterAddress);
    return { address, bytes: take(number()) };
  });

  const memory = Buffer.alloc(segments.reduce((end, s) => Math.max(end, s.address + s.bytes.length), 0));
  for (const { address, bytes } of segments) bytes.copy(memory, address);
  edit(memory);
  const start = Buffer.from([1, ...beforeAddress, 0, ...afterAddress, ...leb128(memory.length)]);
  return Buffer.concat([
    head,
    Buffer.from(leb128(start.length + memory.length)),
    start,
    memory,
    wasm.subarray(at),
  ]);
}

function leb128(value) {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...leb128(value >>> 7)];
}
