export type * from "../src/model/views";
