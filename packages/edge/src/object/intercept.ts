// biome-ignore lint/suspicious/noExplicitAny: it stands for any method.
type Method = (...args: any[]) => unknown

/** Replaces a method of one object, for all who hold that object. `wrap` gets the present one. */
export function intercept<Name extends string, Target extends Record<Name, Method>>(
  target: Target,
  name: Name,
  wrap: (
    original: (...args: Parameters<Target[Name]>) => ReturnType<Target[Name]>,
  ) => (...args: Parameters<Target[Name]>) => unknown,
): void {
  Object.assign(target, { [name]: wrap(target[name].bind(target) as never) })
}
