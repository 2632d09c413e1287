// The KTX2 transcoder compiles its bindings with `new Function`, which the page's CSP forbids. These closures
// do what the generated code would, using the variables in scope at each of the two places.
import { patched } from './patch.ts'

const CALL_INTO_WASM = `(function (...values) {
  const destructors = needsDestructorStack ? [] : null
  const types = argTypes.slice(isClassMethodFunc ? 1 : 2)
  const given = isClassMethodFunc ? [this, ...values] : values
  const wired = types.map((type, index) => type.toWireType(destructors, given[index]))
  const result = cppInvokerFunc(cppTargetFunc, ...wired)
  if (destructors) runDestructors(destructors)
  else types.forEach((type, index) => type.destructorFunction?.(wired[index]))
  if (returns) return argTypes[0].fromWireType(result)
})`

const CALL_OUT_OF_WASM = `(function (receiver, callee, destructorsRef, pointer) {
  const values = types.map((type) => {
    const value = type.readValueFromPointer(pointer)
    pointer += type.argPackAdvance
    return value
  })
  const result = kind === 1 ? new callee(...values) : callee.apply(receiver, values)
  if (!retType.isVoid) return emval_returnValue(retType, destructorsRef, result)
})`

const REPLACEMENTS = {
  'newFunc(Function,args)(...closureArgs)': CALL_INTO_WASM,
  'newFunc(Function,params)(...args)': CALL_OUT_OF_WASM,
}

export function withoutEval(transcoder: string): string {
  return patched("three's KTX2 transcoder", transcoder, REPLACEMENTS)
}
