import { dirname, join, relative, sep } from "node:path";

const root = join(import.meta.dirname, "..");

function partsOf(file) {
  return relative(root, file).split(sep);
}

/** Why one file may not import another, or undefined if it may. */
export function importProblem(orders, importer, imported) {
  const [from, to] = [partsOf(importer), partsOf(imported)];
  const depth = from.findIndex((part, i) => part !== to[i] || i === from.length - 1);
  const [own, other] = [from, to].map((parts) => (depth === parts.length - 1 ? "." : parts[depth]));
  if (depth === 0 || own === other) return undefined;
  const parent = from.slice(0, depth).join("/");
  const order = orders[parent] ?? [];
  const unlisted = [own, other].find((name) => !order.includes(name));
  if (unlisted) return `Give "${unlisted}" its place in the order of ${parent}, in .oxlintrc.json.`;
  return order.indexOf(own) < order.indexOf(other) ? `In ${parent}, "${own}" cannot import "${other}".` : undefined;
}

/**
 * Its option lists what each folder holds, lowest first, with "." for the folder's own files. A file may import only
 * from earlier in each list, types included, so no two folders can import each other.
 */
const folderOrder = {
  meta: { schema: [{ type: "object" }] },
  create(context) {
    const check = ({ source }) => {
      if (!source?.value?.startsWith?.(".")) return;
      const { filename, options } = context;
      const message = importProblem(options[0], filename, join(dirname(filename), source.value));
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
      TSImportType: check,
    };
  },
};

export default { meta: { name: "cuewire" }, rules: { "folder-order": folderOrder } };
