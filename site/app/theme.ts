const key = "ll2spv-theme";
const root = document.documentElement;

/** Where storage is blocked, even naming localStorage throws. The theme then lasts for the visit. */
function withStorage(use: (storage: Storage) => void) {
  try {
    use(localStorage);
  } catch {}
}

export function restoreTheme() {
  withStorage((storage) => (root.style.colorScheme = storage.getItem(key) ?? ""));
}

/** Goes from the system's scheme to the other one, and back. */
export function toggleTheme() {
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  root.style.colorScheme = root.style.colorScheme === other ? "" : other;
  withStorage((storage) => storage.setItem(key, root.style.colorScheme));
}
