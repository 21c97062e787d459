import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { OLDEST_NODE } from './compat/oldest.mjs'
import { findOnPath } from './programs.mjs'
import { cache } from './project.mjs'

/** The path of the oldest Node that dueq supports. It is fetched into .cache once. */
export async function oldestNode() {
  if (process.env.DUEQ_OLDEST_NODE) return process.env.DUEQ_OLDEST_NODE
  const prefix = join(cache, `node-${OLDEST_NODE}`)
  const node = join(prefix, 'bin/node')
  if (existsSync(node)) return node
  if (!findOnPath('micromamba')) {
    throw new Error(
      `The install tests run on Node ${OLDEST_NODE}. Set DUEQ_OLDEST_NODE to its path, or ` +
        'install micromamba and it will be fetched.',
    )
  }
  // An interrupted fetch leaves a folder that micromamba refuses.
  await rm(prefix, { recursive: true, force: true })
  const args = ['create', '-qy', '-p', prefix, '-c', 'conda-forge', `nodejs=${OLDEST_NODE}`]
  await promisify(execFile)('micromamba', args)
  return node
}
