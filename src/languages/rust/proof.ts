import { oneOf, type ProofRules } from "../support/proof";

/** Traits whose methods are all among those that any type may have. */
const isCommonTrait = oneOf(`Derived Clone Copy Debug Display Default Drop Eq PartialEq Ord PartialOrd Hash From TryFrom
  Into FromStr AsRef AsMut Borrow Send Sync Sized Error Index IndexMut IntoIterator Serialize Deserialize`);
const isStandardDerive = (name: string): boolean => isCommonTrait(name.split("::").at(-1)!);

export const rustProof: ProofRules = {
  title: "Rust",
  checksArguments: "compile",
  names: "packages",
  isBuiltIn: (name) =>
    /^(?:Result|Option|Box|Vec|String|Default|From|Into|TryFrom|TryInto|Iterator|Future|drop|size_of|align_of)$/.test(
      name,
    ) || /^(?:matches|todo|dbg|eprintln|assert\w*|debug_assert\w*|try|cfg\w*)!$/.test(name),
  isUniversalMember:
    oneOf(`clone clone_from to_owned to_string default from into try_from try_into from_str as_ref as_mut
    borrow borrow_mut eq ne cmp partial_cmp lt le gt ge max min clamp hash fmt drop source description cause into_iter
    index serialize deserialize type_id`),
  baseLacks: isCommonTrait,
  isTestInput: (path) => /(?:^|\/)(?:ui|compile[-_]fail|fixtures?|test_?data)\//.test(path),
  checksImports: true,
  caveats: {
    macro_definition: (node, notes) => notes.guard("variant", node),
    macro_invocation(node, notes) {
      // Arguments are only tokens there, and code that is quoted belongs to another crate.
      notes.guard(/^(?:parse_)?quote/.test(node.text) ? "variant" : "arguments", node);
      const place = node.parent!.type === "expression_statement" ? node.parent!.parent! : node.parent!;
      if (place.type === "source_file" || place.type === "declaration_list") notes.generator(node);
    },
    attribute_item(node, notes) {
      const derived = /^#\[derive\(([^]*)\)\]$/.exec(node.text)?.[1]!.match(/[\w:]+/g) ?? [];
      let item = node.next;
      while (item?.type === "attribute_item") item = item.next;
      if (item && !derived.every(isStandardDerive))
        notes.caveats.generators.push({ line: item.line, endLine: item.endLine, hash: node.text });
    },
  },
};
