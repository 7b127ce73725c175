/** The folder that holds a file or folder. The root is "". */
export function parentFolder(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The folders around a path, from the nearest to the root. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  while (path !== "") folders.push((path = parentFolder(path)));
  return folders;
}

export function inFolder(folder: string, name: string): string {
  return folder && name ? `${folder}/${name}` : folder || name;
}
