/** Whether the `gpu` target can run here. */
export async function hasWebGpu(): Promise<boolean> {
  const { navigator } = globalThis as { navigator?: { gpu?: { requestAdapter(): Promise<unknown> } } };
  return Boolean(await navigator?.gpu?.requestAdapter());
}
