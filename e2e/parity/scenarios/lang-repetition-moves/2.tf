# Adding or removing count keeps the first instance; whole blocks and single instances move.
module "a" {
  source = "./unit"
  count  = 2
}

module "b" {
  source = "./unit"
}

module "renamed" {
  source   = "./unit"
  for_each = toset(["p"])
  text     = each.key
}

module "d" {
  source = "./unit"

  lifecycle {
    enabled = false
  }
}

resource "terraform_data" "e" {
  count = 1
}

resource "terraform_data" "f" {

  lifecycle {
    enabled = true
  }
}

resource "terraform_data" "g" {
  count = 1
}

resource "terraform_data" "h" {
  for_each = toset(["first"])
}

moved {
  from = module.c
  to   = module.renamed
}

moved {
  from = terraform_data.h[0]
  to   = terraform_data.h["first"]
}

output "texts" {
  value = [module.a[1].text, module.b, module.renamed, module.d]
}
