import { DurableObject } from 'cloudflare:workers'

/**
 * `DurableObject`'s constructor assigns `this.ctx`, and a setter on its prototype notes each pair
 * before it makes the same own property that the assignment would have.
 */
function noteInstances(): WeakMap<object, DurableObject<unknown>> {
  const instances = new WeakMap<object, DurableObject<unknown>>()
  const earlier = Object.getOwnPropertyDescriptor(DurableObject.prototype, 'ctx')?.set
  Object.defineProperty(DurableObject.prototype, 'ctx', {
    configurable: true,
    set(this: DurableObject<unknown>, value: object) {
      if (Object(value) === value) instances.set(value, this)
      // A Worker may hold two copies of dueq.
      earlier?.call(this, value)
      Object.defineProperty(this, 'ctx', {
        value,
        writable: true,
        enumerable: true,
        configurable: true,
      })
    },
  })
  return instances
}

/**
 * Each Durable Object by its `ctx`. The runtime gives an alarm only to the object's `alarm` method,
 * and offers no way from `ctx` to the object. Bundlers leave this out unless `attachQueue` is used.
 */
export const instances = /* @__PURE__ */ noteInstances()
