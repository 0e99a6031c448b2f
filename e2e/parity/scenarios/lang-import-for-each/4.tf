# Variables from flags.
# flags: -var=n=2
# expect: pending
variable "n" {
  type    = number
  default = 0
}

resource "random_integer" "counted" {
  count = var.n
  min   = 1
  max   = 20
}
