// Finds the features that a script uses, by their paths in MDN's compatibility data.
import { parse } from 'acorn'
import { fullAncestor } from 'acorn-walk'
import { analyze } from 'eslint-scope'
import { globalNamed, memberOf, membersNamed } from './support.mjs'

/**
 * @typedef {import('acorn').AnyNode} Node
 * @typedef {{ line: number, paths: string[] }} Use where `paths` are the features that it may be
 */

/** Later syntax fails to parse. */
const EDITION = 2022
const GLOBAL_OBJECTS = ['globalThis', 'self', 'window']

/**
 * The syntax of that edition and earlier ones that was last to reach browsers.
 * @type {Record<string, (node: Node, ancestors: Node[]) => unknown>}
 */
const LATE_SYNTAX = {
  'classes.static.initialization_blocks': ({ type }) => type === 'StaticBlock',
  'classes.public_class_fields': ({ type }) => type === 'PropertyDefinition',
  'classes.private_class_methods': (node) =>
    node.type === 'MethodDefinition' && node.key.type === 'PrivateIdentifier',
  'classes.private_class_fields_in': (node) =>
    node.type === 'BinaryExpression' && node.left.type === 'PrivateIdentifier',
  'operators.import.worker_support': ({ type }) => type === 'ImportExpression',
  'operators.await.top_level': (node, ancestors) =>
    (node.type === 'AwaitExpression' || (node.type === 'ForOfStatement' && node.await)) &&
    !ancestors.some(({ type }) => type.includes('Function')),
  'regular_expressions.lookbehind_assertion': (node) =>
    node.type === 'Literal' && /\(\?<[=!]/.test(node.regex?.pattern ?? ''),
  'builtins.RegExp.hasIndices': (node) =>
    node.type === 'Literal' && node.regex?.flags.includes('d'),
}

/**
 * Throws a SyntaxError at syntax that is too new to be known here.
 * @param {string} code
 */
export function parseScript(code) {
  return parse(code, {
    ecmaVersion: EDITION,
    sourceType: 'module',
    allowHashBang: true,
    locations: true,
    ranges: true,
  })
}

/**
 * The names of the methods that scripts define for themselves.
 * @param {Node[]} programs
 */
export function ownMethods(programs) {
  /** @type {Set<string>} */
  const names = new Set()
  for (const program of programs) {
    fullAncestor(program, (node) => {
      if (!('key' in node) || node.key.type !== 'Identifier') return
      if (node.value?.type.includes('Function')) names.add(node.key.name)
    })
  }
  return names
}

/**
 * Leaves out a use that copes with the feature's absence on the spot, such as `x.y?.()`.
 * @param {import('acorn').Program} program
 * @param {Set<string>} own as from `ownMethods`
 * @returns {Use[]}
 */
export function usesIn(program, own) {
  const scopes = analyze(/** @type {never} */ (program), {
    ecmaVersion: EDITION,
    sourceType: 'module',
  })
  /** @type {Set<unknown>} */
  const globals = new Set(scopes.globalScope?.through.map(({ identifier }) => identifier))

  /** @type {(node: Node) => string | undefined} */
  const globalOf = (node) => {
    if (node.type === 'Identifier') return globals.has(node) ? node.name : undefined
    if (node.type !== 'MemberExpression') return undefined
    return GLOBAL_OBJECTS.includes(globalOf(node.object) ?? '') ? nameOf(node) : undefined
  }

  /** @type {(node: Node, parent: Node | undefined) => string[]} */
  const apisOf = (node, parent) => {
    const global = globalOf(node)
    if (global) return globalNamed(global)
    const name = nameOf(node)
    if (node.type !== 'MemberExpression' || !name) return []
    const owner = globalOf(node.object)
    if (owner) return memberOf(owner, name)
    // The object's type is unknown, so this may be any method of that name. Fields are passed
    // over, as too many of the script's own share a name with one of the platform's.
    const isCalled = parent?.type === 'CallExpression' && parent.callee === node
    return isCalled && !own.has(name) ? membersNamed(name) : []
  }

  /** @type {Use[]} */
  const uses = []
  fullAncestor(program, (node, _state, ancestors) => {
    const line = node.loc?.start.line ?? 0
    for (const [path, isUsed] of Object.entries(LATE_SYNTAX)) {
      if (isUsed(node, ancestors)) uses.push({ line, paths: [`javascript.${path}`] })
    }
    const parent = ancestors.at(-2)
    const paths = isGuarded(node, parent) ? [] : apisOf(node, parent)
    if (paths.length > 0) uses.push({ line, paths })
  })
  return uses
}

/** @param {Node} node */
function nameOf(node) {
  const isNamed = node.type === 'MemberExpression' && !node.computed
  return isNamed && node.property.type === 'Identifier' ? node.property.name : undefined
}

/**
 * @param {Node} node
 * @param {Node | undefined} parent
 */
function isGuarded(node, parent) {
  switch (parent?.type) {
    case 'UnaryExpression':
      return parent.operator === 'typeof'
    case 'CallExpression':
      return parent.optional && parent.callee === node
    // To name a global that is missing throws.
    case 'MemberExpression':
      return node.type !== 'Identifier' && parent.optional && parent.object === node
    case 'LogicalExpression':
      return node.type !== 'Identifier' && parent.left === node
    default:
      return false
  }
}
