import { ownMethods, parseScript, usesIn } from './features.mjs'
import { lacking } from './support.mjs'

/**
 * What scripts use that some of `versions` lack, a line each.
 * @param {Record<string, string>} scripts their code, by name
 * @param {import('./support.mjs').Versions} versions
 * @param {string[]} [exempt] features that are never reported
 */
export function incompatibilities(scripts, versions, exempt = []) {
  /** @type {Set<string>} */
  const problems = new Set()
  /** @type {Map<string, import('acorn').Program>} */
  const programs = new Map()
  for (const [name, code] of Object.entries(scripts)) {
    try {
      programs.set(name, parseScript(code))
    } catch (error) {
      problems.add(`${name}: its syntax is too new: ${error}`)
    }
  }
  const own = ownMethods([...programs.values()])
  for (const [name, program] of programs) {
    for (const { line, paths } of usesIn(program, own)) {
      const isFine = paths.some((path) => exempt.includes(path) || !lacking(path, versions).length)
      const [path = ''] = paths
      if (!isFine)
        problems.add(`${name}:${line}: ${path} is not in ${lacking(path, versions).join(', ')}`)
    }
  }
  return [...problems]
}
