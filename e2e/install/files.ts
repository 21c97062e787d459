import { readdir, readFile } from 'node:fs/promises'
import { join, relative } from 'node:path'

/** The text of each file under `folder`, by the path at which a static host would serve it. */
export async function filesOf(folder: string, prefix = ''): Promise<Record<string, string>> {
  const files: Record<string, string> = {}
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name)
    if (entry.isFile()) files[`${prefix}/${relative(folder, file)}`] = await readFile(file, 'utf8')
  }
  return files
}

/** Words that the engine holds once, and nothing else does. */
export const ENGINE_SIGN = 'cursor is not one that this list returned'
