# So is a variable without a value, even if the target does not need it.
# flags: -target=terraform_data.year
# expect: plan-error
provider "null" {
  alias = "other"
}

variable "unused" {}
resource "terraform_data" "year" {
}
