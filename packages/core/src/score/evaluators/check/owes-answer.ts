import type { AnyNode, CallExpression } from 'acorn'
import { calls, FunctionSource, isFunction, keyOf, nodesIn } from './function-source'

// `assert.ok(text)` and `text?.includes('a')` both give undefined, the first for a pass and the second for
// missing text. Nothing that happens at run time tells them apart, but their source does.

/** The language's own tests and look-ups. No assertion that returns nothing has one of these names. */
const ANSWERS = /^(?:includes|startsWith|endsWith|test|has|some|every|find|findLast|at)$/
/** After a `?.` only, since `assert.match` is an assertion. */
const ANSWERS_IN_CHAIN = /^(?:match|get)$/
const TIDIES = /^(?:trim|toLowerCase|toUpperCase|split|slice|join)$/
const CALLS_BACK = /^(?:some|every|find|findLast)$/
/** What is awaited may be the promise of an assertion. */
const MAY_THROW = /^(?:ThrowStatement|NewExpression|TaggedTemplateExpression|AwaitExpression)$/

/** Whether `undefined` from this function is a missing answer, and no pass. `false` wherever that is in doubt. */
export function owesAnswer(code: unknown, gavePromise: boolean): boolean {
  const source = FunctionSource.of(code)
  return !!source && owes(source, gavePromise)
}

/** Where an expression stands. */
interface Place {
  source: FunctionSource
  /** The function's own nodes, among which a name may be declared. */
  nodes: AnyNode[]
  /** It may be a promise, and a name or a field may hold that of an assertion. */
  isAwaited: boolean
}

function owes(source: FunctionSource, mayGivePromise: boolean): boolean {
  const isAwaited = mayGivePromise && !source.node.async
  return alwaysAnswers(source, isAwaited) || (!isAwaited && !mayAssert(source))
}

function alwaysAnswers(source: FunctionSource, isAwaited: boolean): boolean {
  const { body } = source.node
  const place = { source, nodes: nodesIn(body, isFunction), isAwaited }
  if (body.type !== 'BlockStatement') return isAnswer(body, place)
  return (
    body.body.at(-1)?.type === 'ReturnStatement' &&
    place.nodes.every((node) => node.type !== 'ReturnStatement' || isAnswer(node.argument, place))
  )
}

function isAnswer(node: AnyNode | null | undefined, place: Place): boolean {
  switch (node?.type) {
    case 'Literal':
    case 'BinaryExpression':
      return true
    case 'MemberExpression':
      return !place.isAwaited
    case 'UnaryExpression':
      return node.operator !== 'void'
    case 'AwaitExpression':
      return isAnswer(node.argument, { ...place, isAwaited: true })
    case 'LogicalExpression':
      return isAnswer(node.right, place)
    case 'ConditionalExpression':
      return isAnswer(node.consequent, place) && isAnswer(node.alternate, place)
    case 'ChainExpression':
      return (
        isAnswer(node.expression, place) ||
        (node.expression.type === 'CallExpression' && calls(node.expression, ANSWERS_IN_CHAIN))
      )
    case 'CallExpression': {
      const helper = place.source.helper(node.callee)
      return helper ? owes(helper, place.isAwaited) : calls(node, ANSWERS)
    }
    case 'Identifier':
      return isConstantAnswer(node.name, place)
    default:
      return false
  }
}

function isConstantAnswer(name: string, place: Place): boolean {
  const declarations = place.nodes.flatMap((node) =>
    node.type === 'VariableDeclaration'
      ? node.declarations.flatMap(({ id, init }) =>
          id.type === 'Identifier' && id.name === name ? { node, init } : [],
        )
      : [],
  )
  return (
    declarations.length > 0 &&
    declarations.every(
      ({ node, init }) =>
        node.kind === 'const' &&
        isAnswer(init, { ...place, nodes: place.nodes.filter((other) => other !== node) }),
    )
  )
}

/** A function that returns nothing and cannot throw an assertion error has no way to fail. */
function mayAssert(source: FunctionSource | undefined): boolean {
  if (!source) return true
  // Chai's `value.should.be.true` asserts with no call.
  return nodesIn(source.node).some((node) =>
    node.type === 'CallExpression'
      ? callMayAssert(node, source)
      : MAY_THROW.test(node.type) || keyOf(node) === 'should',
  )
}

function callMayAssert(call: CallExpression, source: FunctionSource): boolean {
  const { callee } = call
  // `this.test()` is the user's own method, whatever its name.
  if (callee.type === 'MemberExpression' && callee.object.type === 'ThisExpression') return true
  const helper = source.helper(callee)
  if (helper || !(calls(call, ANSWERS) || calls(call, TIDIES))) return mayAssert(helper)
  const [callback] = calls(call, CALLS_BACK) ? call.arguments : []
  return !!callback && !isFunction(callback) && mayAssert(source.helper(callback))
}
