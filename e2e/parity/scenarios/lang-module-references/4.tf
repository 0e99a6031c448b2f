# Everything goes.
provider "null" {
  alias = "other"
}
