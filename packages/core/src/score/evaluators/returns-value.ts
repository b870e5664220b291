import { parseExpressionAt, type AnyNode, type Function as FunctionNode } from 'acorn'

// `assert.ok(text)` and `text?.includes('a')` both give undefined, the first for a pass and the second for
// missing text. Nothing that happens at run time tells them apart, but their source does.

/** The language's own tests and look-ups. No assertion that returns nothing has one of these names. */
const ANSWERS = /^(?:includes|startsWith|endsWith|test|has|some|every|find|findLast|at)$/
/** After a `?.` only, since `assert.match` is an assertion. */
const ANSWERS_IN_CHAIN = /^(?:match|get)$/

/** Whether every way out of this function returns an answer. `false` wherever that is in doubt. */
export function returnsValue(source: string): boolean {
  const { body } = parseFunction(source) ?? {}
  if (!body) return false
  if (body.type !== 'BlockStatement') return isValue(body, [])
  const nodes = ownNodes(body)
  const returns = nodes.filter((node) => node.type === 'ReturnStatement')
  return (
    body.body.at(-1)?.type === 'ReturnStatement' && returns.every(({ argument }) => isValue(argument, nodes))
  )
}

/** `undefined` for a method, and for a bound or native function. */
function parseFunction(source: string): FunctionNode | undefined {
  try {
    const node = parseExpressionAt(source, 0, {
      ecmaVersion: 'latest',
      allowImportExportEverywhere: true,
      checkPrivateFields: false,
    })
    return isFunction(node) ? node : undefined
  } catch {
    return undefined
  }
}

const isFunction = (node: AnyNode): node is AnyNode & FunctionNode => node.type.includes('Function')

/** All within a node, but for the insides of other functions. */
function ownNodes(node: AnyNode): AnyNode[] {
  const children = (Object.values(node) as unknown[])
    .flat()
    .filter((child): child is AnyNode => typeof (child as AnyNode | null)?.type === 'string')
  return children.flatMap((child) => (isFunction(child) ? [] : [child, ...ownNodes(child)]))
}

/** `scope` has the function's nodes, among which a name may be declared. */
function isValue(node: AnyNode | null | undefined, scope: AnyNode[]): boolean {
  switch (node?.type) {
    case 'Literal':
    case 'BinaryExpression':
    case 'MemberExpression':
      return true
    case 'UnaryExpression':
      return node.operator !== 'void'
    case 'AwaitExpression':
      // An awaited name or field may hold the promise of an assertion.
      return calls(node.argument, ANSWERS)
    case 'LogicalExpression':
      return isValue(node.right, scope)
    case 'ConditionalExpression':
      return isValue(node.consequent, scope) && isValue(node.alternate, scope)
    case 'ChainExpression':
      return isValue(node.expression, scope) || calls(node.expression, ANSWERS_IN_CHAIN)
    case 'CallExpression':
      return calls(node, ANSWERS)
    case 'Identifier':
      return isConstantValue(node.name, scope)
    default:
      return false
  }
}

function calls(node: AnyNode, methods: RegExp): boolean {
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return false
  const { property, computed } = node.callee
  return !computed && property.type === 'Identifier' && methods.test(property.name)
}

function isConstantValue(name: string, scope: AnyNode[]): boolean {
  const declarations = scope.flatMap((node) =>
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
        isValue(
          init,
          scope.filter((other) => other !== node),
        ),
    )
  )
}
