/** Hands the browser a file to save. */
export function download(name: string, contents: BlobPart) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.click();
  // Safari reads the blob only after the person has confirmed the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
