/** The bundler turns an example into its text. */
declare module "*.mlir" {
  const text: string;
  export default text;
}
