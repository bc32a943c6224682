import { pathIn } from "../../document/files.ts";

/** The file that a model in a folder means by a URI. Undefined for one with a scheme, which is no file beside it. */
export function pathOfUri(folder: string, uri: string | undefined): string | undefined {
  return uri && !/^[a-z][\w+.-]+:/i.test(uri) ? pathIn(folder, decoded(uri)) : undefined;
}

function decoded(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    // Some exporters leave a "%" as it is.
    return uri;
  }
}
