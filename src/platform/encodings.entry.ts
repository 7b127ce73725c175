// Its tables are large and seldom needed, so they are bundled apart and no start-up has to read them.
export { decode, encodingExists } from "iconv-lite";
