import type { Language } from "../language";
import { encodingInComment } from "../support/coding-comment";
import { extract } from "./extract";
import { installedTypes } from "./installed";
import { pythonModules } from "./modules";
import { isTestFile } from "./pytest";
import { repairSource } from "./repair";
import { textAfter } from "./strings";
import { withoutTypeParameterDefaults } from "./type-parameters";

export const python: Language = {
  id: "python",
  title: "Python",
  extensions: { ".py": "python" },
  declaredEncoding: encodingInComment,
  prepareSource: withoutTypeParameterDefaults,
  repairSource,
  extract,
  isTestFile,
  folderFile: "__init__",
  family: {
    id: "python",
    modules: pythonModules,
    installed: installedTypes,
    packageFiles: ["pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "Pipfile"],
    startFiles: ["pyproject.toml"],
    library: { file: "python/library.stub", extension: ".py" },
    traits: {
      constructorNames: ["__init__", "__new__"],
      explicitReceiver: true,
      hasMetaclasses: true,
      decoratorsRebind: true,
      fitsByShape: true,
      // Private, or of several words.
      telltaleName: /^_[a-z]|[a-z]_[a-z]/,
      privatePrefix: "_",
      inspectors:
        /^(?:is(?:instance|subclass|\w*function)|(?:has|get)attr|callable|type|id|cast|TypeVar|wraps|signature|assert(?:Is|Not|Equal|In)\w*)$/,
      textAfter,
      methods: {
        add: "__add__",
        await: "__await__",
        call: "__call__",
        index: "__getitem__",
        iterate: "__iter__",
        next: "__next__",
        missingMember: "__getattr__",
        readsRunMissingMember: true,
        setMember: "__setattr__",
        descriptorGet: "__get__",
        descriptorSet: "__set__",
      },
      classes: { iterable: "Iterable", awaitable: "Awaitable", tuple: "tuple" },
    },
  },
};
