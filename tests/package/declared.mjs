// Checks values against the types that the package declares.
import assert from "node:assert/strict";
import { join } from "node:path";
import ts from "typescript";

import { root } from "./support.mjs";

const entry = join(root, "build/package/types/index.d.ts");
const program = ts.createProgram([entry], {
  strict: true,
  target: ts.ScriptTarget.ES2022,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  types: [],
});
const checker = program.getTypeChecker();
const exported = checker.getExportsOfModule(
  checker.getSymbolAtLocation(program.getSourceFile(entry)),
);

const resolved = (symbol) =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

export const declaredType = (name) =>
  checker.getDeclaredTypeOfSymbol(resolved(exported.find((symbol) => symbol.name === name)));

export const memberType = (type, name) => checker.getTypeOfSymbol(type.getProperty(name));

const signatureOf = (type) => type.getNonNullableType().getCallSignatures()[0];

/** What a function gives, once awaited. */
export const resultType = (type) => checker.getAwaitedType(signatureOf(type).getReturnType());

/** The type of what a function's `onProgress` is given, if its options have one. */
export function progressType(type) {
  const last = signatureOf(type).getParameters().at(-1);
  const options = last && checker.getTypeOfSymbol(last).getNonNullableType();
  if (options?.getProperty("onProgress")) {
    const callback = signatureOf(memberType(options, "onProgress"));
    return checker.getTypeOfSymbol(callback.getParameters()[0]);
  }
}

const PLAIN = ["number", "string", "true", "false", "undefined"];

/** Where `value` departs from `type`, by a wrong, a missing or an undeclared member. */
export function departures(value, type, path) {
  if (type.isTypeParameter()) {
    return departures(value, type.getConstraint(), path);
  }
  const name = checker.typeToString(type);
  const unless = (fits) => (fits ? [] : [`${path} is declared as ${name}, and is ${value}`]);
  if (type.isUnion()) {
    const each = type.types.map((one) => departures(value, one, path));
    return each.reduce((nearest, found) => (found.length <= nearest.length ? found : nearest));
  }
  if (type.isLiteral() || PLAIN.includes(name)) {
    const literal = typeof value === "boolean" && name === String(value);
    return unless(type.isLiteral() ? value === type.value : literal || name === typeof value);
  }
  assert.ok(!/^(any|unknown)$/.test(name), `${path} is declared as ${name}`);
  if (checker.isArrayType(type) || checker.isTupleType(type)) {
    const items = checker.getTypeArguments(type);
    return Array.isArray(value)
      ? value.flatMap((item, i) => departures(item, items[i] ?? items[0], `${path}[${i}]`))
      : unless(false);
  }
  if (/^\w+\dArray\b/.test(name) || signatureOf(type)) {
    return unless(value instanceof (signatureOf(type) ? Function : globalThis[type.symbol.name]));
  }
  if (typeof value !== "object" || value === null) {
    return unless(false);
  }
  const names = new Set([...type.getProperties().map(({ name }) => name), ...Object.keys(value)]);
  return [...names].flatMap((key) => {
    const member = type.getProperty(key) ? memberType(type, key) : type.getStringIndexType();
    return member
      ? departures(value[key], member, `${path}.${key}`)
      : `${path}.${key} is undeclared`;
  });
}
