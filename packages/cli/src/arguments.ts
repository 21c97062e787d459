import { parseArgs } from 'node:util'
import { parseDuration } from '@dueq/core/time/duration.ts'
import { type Command, type Option, optionsOf } from './command.ts'
import { misuse } from './failure.ts'

/** `--Max_Attempts` and `--maxAttempts` both stand for `--max-attempts`. */
const fold = (name: string): string => name.toLowerCase().replaceAll(/[-_]/g, '')

/** A command's arguments. Each getter refuses a value that is not of its kind. */
export class Arguments {
  readonly operands: string[] = []
  /** What follows `--`, for a command that runs a program. */
  readonly program: string[] = []
  readonly #values = new Map<string, string[]>()

  constructor(command: Command, words: string[]) {
    const known = new Map(Object.entries(optionsOf(command)))
    let rest = this.operands
    for (const token of tokenize(words, known)) {
      if (token.kind === 'option') this.#add(token, known.get(token.name))
      else if (token.kind === 'positional') rest.push(token.value)
      else if (command.runsProgram) rest = this.program
    }
    if (this.operands.length > command.operands && !this.flag('help')) {
      const advice = command.runsProgram
        ? 'Put -- before the program.'
        : 'Quote a value with spaces.'
      throw misuse(`There are too many arguments. ${advice}`)
    }
  }

  get queueName(): string {
    if (!this.operands[0]) throw misuse('Name the queue.')
    return this.operands[0]
  }

  flag(name: string): boolean {
    return this.#values.has(name)
  }

  text(name: string): string | undefined {
    return this.#values.get(name)?.[0]
  }

  all(name: string): string[] | undefined {
    return this.#values.get(name)
  }

  integer(name: string, min = 1): number | undefined {
    const text = this.text(name)?.trim()
    if (text === undefined) return undefined
    if (/^[+-]?\d{1,15}$/.test(text) && Number(text) >= min) return Number(text)
    const range = min === -Infinity ? '' : ` from ${min}`
    throw misuse(`--${name} must be a whole number${range}, in digits only; got "${text}".`)
  }

  /** In milliseconds. A bare number could be seconds as well, so it is refused. */
  duration(name: string): number | undefined {
    const text = this.text(name)?.trim()
    if (text === undefined) return undefined
    const ms = text === '0' ? 0 : parseDuration(text)
    if (ms !== undefined) return ms
    throw misuse(`--${name} must be a duration with a unit, like 30s, 5m or 2h; got "${text}".`)
  }

  /** A phrase for the queue to read, or epoch milliseconds. */
  time(name: string): string | number | undefined {
    const text = this.text(name)?.trim()
    return text !== undefined && /^\d{12,}$/.test(text) ? Number(text) : text
  }

  choice<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
    const text = this.text(name)
    return text === undefined ? undefined : choose(text, choices, `--${name}`)
  }

  /** Refuses more than one of these options. */
  atMostOne(...names: string[]): void {
    const given = names.filter((name) => this.flag(name)).map((name) => `--${name}`)
    if (given.length > 1) throw misuse(`${given.join(' and ')} do not go together.`)
  }

  /** Refuses an option that would have no effect without one of `others`. */
  needs(name: string, ...others: string[]): void {
    if (!this.flag(name) || others.some((other) => this.flag(other))) return
    throw misuse(`--${name} goes only with ${others.map((other) => `--${other}`).join(' or ')}.`)
  }

  #add({ name, rawName, value, inlineValue }: OptionToken, option: Option | undefined): void {
    if (!option) throw misuse(`Unknown option ${rawName}.${adviceOn(rawName)}`)
    const isAnotherOption = !inlineValue && value?.startsWith('--')
    if (option.value && (value === undefined || isAnotherOption)) {
      throw misuse(`--${name} needs a value: --${name} ${option.value}`)
    }
    if (!option.value && value !== undefined) throw misuse(`--${name} takes no value.`)
    const earlier = this.#values.get(name) ?? []
    if (earlier.length > 0 && option.value && !option.repeats) {
      throw misuse(`--${name} is given twice.`)
    }
    this.#values.set(name, [...earlier, value ?? ''])
  }
}

/** The one of `choices` that `text` names, in any letter case. */
export function choose<Choice extends string>(
  text: string,
  choices: readonly Choice[],
  subject: string,
): Choice {
  const chosen = choices.find((choice) => choice === text.trim().toLowerCase())
  if (chosen) return chosen
  throw misuse(`${subject} must be one of ${choices.join(', ')}; got "${text}".`)
}

type OptionToken = Extract<ReturnType<typeof tokenize>[number], { kind: 'option' }>

/** Not strict, since that refuses values such as `-5` and `-1 hour`. */
function tokenize(words: string[], known: Map<string, Option>) {
  const names = [...known.keys()]
  const end = words.includes('--') ? words.indexOf('--') : words.length
  const respell = (word: string): string =>
    word.replace(/^--[^=]+|^-h$/i, (given) => {
      const name = names.find((each) => fold(each) === fold(given).replace(/^h$/, 'help'))
      return name ? `--${name}` : given
    })
  const typeOf = (name: string) =>
    ({ type: known.get(name)?.value ? 'string' : 'boolean' }) as const
  return parseArgs({
    args: [...words.slice(0, end).map(respell), ...words.slice(end)],
    options: Object.fromEntries(names.map((name) => [name, typeOf(name)])),
    strict: false,
    tokens: true,
  }).tokens
}

function adviceOn(option: string): string {
  if (fold(option) === 'token') return ' Set DUEQ_TOKEN: other users can read command lines.'
  return /^-\d/.test(option) ? ' Put -- before an argument that begins with a minus.' : ''
}
