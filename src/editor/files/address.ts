const FILE_PARAMETERS = ["file", "example", "new"] as const;

export function parameter(name: (typeof FILE_PARAMETERS)[number] | "token"): string | null {
  return new URLSearchParams(location.search).get(name);
}

/** The page's address with another file in it. With none, it means the file of `cuewire edit`, or the latest. */
export function addressOf(file: Partial<Record<(typeof FILE_PARAMETERS)[number], string>>): string {
  const url = new URL(location.href);
  for (const name of FILE_PARAMETERS) url.searchParams.delete(name);
  for (const [name, value] of Object.entries(file)) url.searchParams.set(name, value);
  return url.href;
}

/** Each tab's address names its file, so a reload comes back to it. */
export function setAddress(file: Parameters<typeof addressOf>[0]): void {
  const address = addressOf(file);
  if (address !== location.href) history.replaceState(null, "", address);
}
