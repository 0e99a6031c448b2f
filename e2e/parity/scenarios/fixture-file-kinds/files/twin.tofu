locals {
  which = "tofu"
}
