import { textArgument } from "../arguments";

export const queryArgument = textArgument.refine((query) => query.trim() !== "", "it holds only white space");
