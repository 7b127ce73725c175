/** A bundle of its own: the driver is large, and most users never need it. */
export { auth, driver, int, isNode, isPath, isRelationship } from "neo4j-driver-lite";
