locals {
  which = "tf"
}
