/** Providers switch features on by this, so it is a version of the CLIs and not ours. */
export const TERRAFORM_VERSION = '1.13.0';
