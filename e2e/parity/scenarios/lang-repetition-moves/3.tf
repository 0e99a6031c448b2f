# An object moves out of a module, a module is forgotten, and one instance is the target.
# flags: -target=module.a[1] -target=terraform_data.out -target=module.b
# expect: pending
module "a" {
  source = "./unit"
  count  = 2
  text   = "new"
}

resource "terraform_data" "out" {
  input = "x"
}

moved {
  from = module.b.terraform_data.x
  to   = terraform_data.out
}

removed {
  from = module.renamed
  lifecycle {
    destroy = false
  }
}
